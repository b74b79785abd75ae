/**
 * A small document model, so that content is laid out once and escaped in one place per format. Start at {@link
 * dev.opcompat.site.internal.document.Block}.
 */
@NullMarked
package dev.opcompat.site.internal.document;

import org.jspecify.annotations.NullMarked;
