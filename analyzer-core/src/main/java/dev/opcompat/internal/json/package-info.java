/** Results as JSON. Start at {@link dev.opcompat.internal.json.ReportJson}. Every key is part of the public contract. */
@NullMarked
package dev.opcompat.internal.json;

import org.jspecify.annotations.NullMarked;
