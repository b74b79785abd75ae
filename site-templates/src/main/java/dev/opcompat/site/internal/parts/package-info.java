/**
 * What pages are made of. Each part has a template that draws it as HTML, and writes its own Markdown, so that a page
 * and its twin cannot drift apart. Start at {@link dev.opcompat.site.internal.parts.Page}.
 */
@NullMarked
package dev.opcompat.site.internal.parts;

import org.jspecify.annotations.NullMarked;
