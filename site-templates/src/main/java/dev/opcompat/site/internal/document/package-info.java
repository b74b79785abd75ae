/**
 * Prose as data: headings, sentences, lists and tables in which nothing is markup. Start at {@link
 * dev.opcompat.site.internal.document.Block}. flexmark turns it into Markdown and into HTML, and a writer of our own
 * into text for a terminal.
 */
@NullMarked
package dev.opcompat.site.internal.document;

import org.jspecify.annotations.NullMarked;
