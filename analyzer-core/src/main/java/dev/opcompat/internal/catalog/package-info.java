/** Facts about ATen and prims operators, and their schemas. Start at {@link dev.opcompat.internal.catalog.Catalog}. */
@NullMarked
package dev.opcompat.internal.catalog;

import org.jspecify.annotations.NullMarked;
