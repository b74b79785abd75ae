/** The result of a check as code hosts read it: {@code Sarif} and {@code GitHubAnnotations}. */
@NullMarked
package dev.opcompat.site.internal.ci;

import org.jspecify.annotations.NullMarked;
