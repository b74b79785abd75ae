/**
 * What each page shows, as a record with no markup in it. Start at {@link dev.opcompat.site.internal.pages.Page};
 * {@link dev.opcompat.site.internal.pages.Links} says where everything is.
 */
@NullMarked
package dev.opcompat.site.internal.pages;

import org.jspecify.annotations.NullMarked;
