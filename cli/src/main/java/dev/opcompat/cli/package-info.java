/** The {@code opcompat} command: options in, one library call, result out. Start at {@code Main}. */
@NullMarked
package dev.opcompat.cli;

import org.jspecify.annotations.NullMarked;
