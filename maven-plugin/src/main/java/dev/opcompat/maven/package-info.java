/** The Maven goals: parameters in, one library call, result out. Start at {@code ReportMojo}. */
@NullMarked
package dev.opcompat.maven;

import org.jspecify.annotations.NullMarked;
