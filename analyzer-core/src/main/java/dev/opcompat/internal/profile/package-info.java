/** What each backend does with each operator, as data. Start at {@link dev.opcompat.internal.profile.Profiles}. */
@NullMarked
package dev.opcompat.internal.profile;

import org.jspecify.annotations.NullMarked;
