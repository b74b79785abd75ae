/**
 * Results as JSON. Each record here is a wire type: its components are the keys, in their order, and every key is part
 * of the public contract. The result types of {@code dev.opcompat.report} are never written themselves, so they can
 * change without changing the JSON. Start at {@link dev.opcompat.internal.json.ReportJson}; {@link
 * dev.opcompat.internal.json.Json} writes it.
 */
@NullMarked
package dev.opcompat.internal.json;

import org.jspecify.annotations.NullMarked;
