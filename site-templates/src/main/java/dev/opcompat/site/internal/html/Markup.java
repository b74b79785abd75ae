package dev.opcompat.site.internal.html;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.BarChart;
import dev.opcompat.site.internal.parts.FindingCard;
import dev.opcompat.site.internal.parts.ModuleTree;
import dev.opcompat.site.internal.parts.OperatorTable;
import dev.opcompat.site.internal.parts.Strip;
import java.util.List;

/**
 * What templates see as {@code html}. It writes whatever repeats many times on a page, since evaluating a template's
 * expressions for each would be most of a large site's time. Everything that it returns is escaped.
 */
public final class Markup {
    public String line(Line line) {
        return HtmlWriter.inline(line);
    }

    public String blocks(List<Block> blocks) {
        return HtmlWriter.write(blocks);
    }

    /** The address of a page, or of an anchor in one. */
    public String href(String target) {
        return Line.href(target, ".html");
    }

    /** The inside of a chart's {@code svg} element. */
    public String bars(BarChart chart) {
        StringBuilder out = new StringBuilder("\n");
        for (BarChart.Drawn row : chart.drawn()) {
            BarChart.Bar bar = row.bar();
            out.append("<g class=\"" + bar.tone() + "\" transform=\"translate(0 " + row.y() + ")\">")
                    .append("<title>" + HtmlWriter.escape(bar.label()) + "</title>")
                    .append("<text y=\"13\">" + HtmlWriter.escape(row.shortLabel()) + "</text>")
                    .append("<text class=\"value\" x=\"100%\" y=\"13\">" + HtmlWriter.escape(bar.text()) + "</text>")
                    .append(bar("track", "0", "100%"))
                    .append(bar("", row.x(), row.width()))
                    .append("</g>\n");
        }
        return out.toString();
    }

    private static String bar(String style, String x, String width) {
        return "<rect class=\"" + style + "\" x=\"" + x + "\" y=\"19\" width=\"" + width + "\" height=\"7\" rx=\"2\"/>";
    }

    /** The inside of a strip's {@code svg} element. */
    public String pieces(Strip strip) {
        StringBuilder out = new StringBuilder("\n");
        for (Strip.Drawn at : strip.drawn()) {
            out.append("<g class=\"" + HtmlWriter.escape(at.piece().tone()) + "\">")
                    .append("<title>" + HtmlWriter.escape(at.piece().name()) + "</title>")
                    .append("<rect height=\"34\" x=\"" + at.x() + "\" width=\"" + at.width() + "\"></rect>");
            if (!at.label().isEmpty()) {
                out.append("<text dx=\"7\" y=\"22\" x=\"" + at.x() + "\">" + HtmlWriter.escape(at.label()) + "</text>");
            }
            out.append("</g>\n");
        }
        return out.toString();
    }

    /** The items of a strip's key. */
    public String legend(Strip strip) {
        StringBuilder out = new StringBuilder("\n");
        for (Strip.Total total : strip.legend()) {
            out.append("<li>" + line(Line.EMPTY.status(total.kind(), total.tone())))
                    .append(" <span>" + HtmlWriter.escape(total.size() + " (" + total.percent() + ")")
                            + "</span></li>\n");
        }
        return out.toString();
    }

    /** Where a finding's calls come from. */
    public String places(FindingCard finding) {
        StringBuilder out = new StringBuilder();
        for (FindingCard.Place place : finding.places()) {
            out.append("<div class=\"place\"><p>" + line(place.where()) + "</p>")
                    .append(place.code().spans().isEmpty() ? "" : "<pre>" + line(place.code()) + "</pre>")
                    .append("</div>");
        }
        return out.toString();
    }

    /** The root's list item, with all that is below it. */
    public String branches(ModuleTree tree) {
        StringBuilder out = new StringBuilder();
        branch(tree, tree.root(), out);
        return out.toString();
    }

    private void branch(ModuleTree tree, ModuleTree.Branch branch, StringBuilder out) {
        String row = "<span class=\"module\"><span>" + line(branch.label()) + "</span><small>" + branch.size()
                + "</small>" + "<svg aria-hidden=\"true\"><rect height=\"100%\" rx=\"2\" width=\"" + tree.width(branch)
                + "\"/></svg></span>";
        if (branch.isLeaf()) {
            out.append("<li>" + row + "</li>\n");
            return;
        }
        out.append("<li><details" + (tree.startsOpen(branch) ? " open" : "") + "><summary>" + row + "</summary><ul>\n");
        branch.troubles().forEach(trouble -> out.append("<li class=\"trouble\">" + line(trouble) + "</li>\n"));
        branch.children().forEach(child -> branch(tree, child, out));
        if (branch.omitted() > 0) {
            out.append("<li class=\"trouble\">and " + Numbers.grouped(branch.omitted()) + " more</li>\n");
        }
        out.append("</ul></details></li>\n");
    }

    /** The body of the operator table. */
    public String operatorRows(List<OperatorTable.Row> rows) {
        StringBuilder out = new StringBuilder("\n");
        for (OperatorTable.Row row : rows) {
            out.append("<tr id=\"").append(row.anchor()).append("\"><th><details><summary>");
            out.append(line(Line.of(row.name()))).append("</summary>");
            if (!row.schemaHtml().isEmpty()) {
                out.append("<pre>").append(row.schemaHtml()).append("</pre>");
            }
            row.detailsHtml().forEach(detail -> out.append("<p>").append(detail).append("</p>"));
            if (!row.users().isEmpty()) {
                out.append("<p class=\"users\">Called by ")
                        .append(line(Line.join(row.users(), ", ")))
                        .append("</p>");
            }
            out.append("</details></th>");
            // End tags of cells are optional, and would be a tenth of the page.
            row.cells()
                    .forEach(cell -> out.append("<td class=\"")
                            .append(cell.tone())
                            .append("\">")
                            .append(cell.label()));
            out.append("<td>")
                    .append(
                            row.users().isEmpty()
                                    ? ""
                                    : Numbers.grouped(row.users().size()))
                    .append("</tr>\n");
        }
        return out.toString();
    }
}
