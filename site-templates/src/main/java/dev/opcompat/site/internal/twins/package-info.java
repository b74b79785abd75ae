/**
 * Writes pages as Markdown, from the same records as their HTML. All of it renders on GitHub and in a Maven site's skin.
 * Start at {@link dev.opcompat.site.internal.twins.Twins}.
 */
@NullMarked
package dev.opcompat.site.internal.twins;

import org.jspecify.annotations.NullMarked;
