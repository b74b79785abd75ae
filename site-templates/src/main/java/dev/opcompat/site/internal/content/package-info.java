/**
 * What each page says, as documents that any writer can print. Start at {@link
 * dev.opcompat.site.internal.content.ProgramContent}.
 */
@NullMarked
package dev.opcompat.site.internal.content;

import org.jspecify.annotations.NullMarked;
