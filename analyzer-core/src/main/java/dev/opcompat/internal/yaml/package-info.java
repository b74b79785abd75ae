/** Reads users' YAML into a tree that knows its lines. Start at {@link dev.opcompat.internal.yaml.Yaml}. */
@NullMarked
package dev.opcompat.internal.yaml;

import org.jspecify.annotations.NullMarked;
