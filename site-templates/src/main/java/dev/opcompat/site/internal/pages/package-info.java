/**
 * What each page of the site shows, as parts. Start at {@link dev.opcompat.site.internal.pages.IndexPage}; {@link
 * dev.opcompat.site.internal.pages.Links} says where everything is.
 */
@NullMarked
package dev.opcompat.site.internal.pages;

import org.jspecify.annotations.NullMarked;
