package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.MarkdownWriter;
import java.util.List;

/** What Markdown has in place of drawings and colours. All of it renders on GitHub and in a Maven site's skin. */
final class Markdown {
    private static final int BAR_LENGTH = 20;

    private Markdown() {}

    static String of(Block... blocks) {
        return MarkdownWriter.write(List.of(blocks));
    }

    /** A link target that does not depend on how a renderer names headings. The id must need no escaping. */
    static String anchor(String id) {
        return "<a id=\"" + MarkdownWriter.anchor(id) + "\"></a>\n\n";
    }

    /** A bar for a share from 0 to 1. Only a share of nothing has none. */
    static Line bar(double share) {
        int length = (int) Math.round(share * BAR_LENGTH);
        return Line.of(length == 0 && share > 0 ? "▏" : "█".repeat(length));
    }

    static String symbol(Verdict verdict) {
        return switch (verdict) {
            case RUNS -> "✅";
            case FALLS_BACK -> "⚠️";
            case UNCERTAIN -> "❓";
            case BLOCKED -> "⛔";
        };
    }
}
