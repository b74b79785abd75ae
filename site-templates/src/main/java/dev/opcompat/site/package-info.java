/** Renders reports. Start at {@code Site} for pages and at {@code Format} for what commands print. */
@NullMarked
package dev.opcompat.site;

import org.jspecify.annotations.NullMarked;
