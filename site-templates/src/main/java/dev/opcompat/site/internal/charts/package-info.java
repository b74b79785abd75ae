/** The geometry of charts. The templates under {@code fragments} draw them. */
@NullMarked
package dev.opcompat.site.internal.charts;

import org.jspecify.annotations.NullMarked;
