/** Draws pages through Thymeleaf templates. Start at {@link dev.opcompat.site.internal.html.Theme}. */
@NullMarked
package dev.opcompat.site.internal.html;

import org.jspecify.annotations.NullMarked;
