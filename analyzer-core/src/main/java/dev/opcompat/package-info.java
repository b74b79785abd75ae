/** The library's front door. Start at {@code Opcompat}, which turns files into the records of {@code report}. */
@NullMarked
package dev.opcompat;

import org.jspecify.annotations.NullMarked;
