/** Judges a program by a profile, and words the findings. Start at {@link dev.opcompat.internal.assess.Assessor}. */
@NullMarked
package dev.opcompat.internal.assess;

import org.jspecify.annotations.NullMarked;
