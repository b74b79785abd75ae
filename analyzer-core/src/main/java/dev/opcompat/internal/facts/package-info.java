/** What is true of a program whatever the backend. Start at {@link dev.opcompat.internal.facts.Facts}. */
@NullMarked
package dev.opcompat.internal.facts;

import org.jspecify.annotations.NullMarked;
