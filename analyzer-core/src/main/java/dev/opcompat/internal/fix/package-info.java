/**
 * Chooses recipes that rewrite what a backend refuses, and writes them into a Python module. Start at {@link
 * dev.opcompat.internal.fix.Planner}. The recipes are written and proven in {@code recorder/recipes}.
 */
@NullMarked
package dev.opcompat.internal.fix;

import org.jspecify.annotations.NullMarked;
