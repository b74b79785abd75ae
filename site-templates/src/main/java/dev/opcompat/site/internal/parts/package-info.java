/**
 * What pages are made of. Each part writes its own HTML and its own Markdown, so that a page and its twin cannot
 * drift apart. Start at {@link dev.opcompat.site.internal.parts.Page}.
 */
@NullMarked
package dev.opcompat.site.internal.parts;

import org.jspecify.annotations.NullMarked;
