/**
 * Draws pages as HTML with Thymeleaf. Start at {@link dev.opcompat.site.internal.html.Templates}; the markup is in the
 * resources, under {@code dev/opcompat/site/templates}.
 */
@NullMarked
package dev.opcompat.site.internal.html;

import org.jspecify.annotations.NullMarked;
