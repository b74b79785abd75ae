package dev.opcompat.site.internal.pages;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

/**
 * What one page shows. A template draws it as HTML, and {@code Twins} writes it as Markdown.
 *
 * <p>The components of a page, and of the records in it, are its template's variables. Users' templates read them, so
 * components may be added but never renamed or removed.
 */
public sealed interface Page
        permits IndexPage,
                ProgramPage,
                ComparisonPage,
                BackendsPage,
                BackendPage,
                OperatorsPage,
                GlossaryPage,
                ManualPage {
    /** Its path in the folder of templates, without {@code .html}. */
    String template();

    Opening opening();

    /**
     * The top of a page.
     *
     * @param lede the page's answer, in a sentence
     */
    record Opening(String title, Line lede, List<Figure> figures) {}

    /** A headline number, such as {@code 69} {@code calls}. */
    record Figure(String value, String label) {
        static Figure counting(long number, String noun) {
            return new Figure(Numbers.grouped(number), number == 1 ? noun : noun + "s");
        }
    }
}
