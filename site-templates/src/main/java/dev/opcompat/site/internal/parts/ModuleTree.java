package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Severity;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program's modules, with their weights and the findings that sit in them. */
public record ModuleTree(Branch root) implements Part {
    /**
     * One module, or a run of numbered modules folded into one.
     *
     * @param copies how many modules it stands for
     * @param bytes its weights, with those of its children and all its copies
     * @param worst of the findings in it and below it
     * @param troubles its own findings, with links to them
     * @param omitted the number of children that are not shown
     */
    public record Branch(
            String name,
            int copies,
            long bytes,
            @Nullable Severity worst,
            List<Line> troubles,
            List<Branch> children,
            int omitted) {
        public Branch {
            troubles = List.copyOf(troubles);
            children = List.copyOf(children);
        }

        private Line label() {
            Line label = Line.ofCode(name).text(copies > 1 ? " × " + copies : "");
            return worst == null ? label : label.text(" ").plus(VerdictContent.severity(worst));
        }

        private String size() {
            return bytes == 0 ? "" : Numbers.bytes(bytes);
        }
    }

    /** The way down to the worst trouble starts unfolded. */
    private boolean startsOpen(Branch branch) {
        return branch.worst() != null && branch.worst() == root.worst();
    }

    @Override
    public void draw(Html out) {
        out.add("<ul class=\"tree\">");
        draw(root, true, out);
        out.add("</ul>\n");
    }

    private void draw(Branch branch, boolean open, Html out) {
        if (branch.troubles().isEmpty() && branch.children().isEmpty()) {
            out.add("<li>");
            drawRow(branch, out);
            out.add("</li>\n");
            return;
        }
        out.add("<li><details{}><summary>", open ? " open" : "");
        drawRow(branch, out);
        out.add("</summary><ul>\n");
        branch.troubles().forEach(trouble -> out.add("<li class=\"trouble\">{}</li>\n", trouble));
        branch.children().forEach(child -> draw(child, startsOpen(child), out));
        if (branch.omitted() > 0) {
            out.add("<li class=\"trouble\">and {} more</li>\n", Numbers.grouped(branch.omitted()));
        }
        out.add("</ul></details></li>\n");
    }

    private void drawRow(Branch branch, Html out) {
        out.add("<span class=\"module\"><span>{}</span><small>{}</small>", branch.label(), branch.size())
                .add(
                        "<svg aria-hidden=\"true\"><rect height=\"100%\" rx=\"2\" width=\"{}\"/></svg></span>",
                        Scale.length(Scale.share(branch.bytes(), root.bytes())));
    }

    /** Markdown cannot fold a list item, so it lists the children of only the root and of modules in trouble. */
    @Override
    public String markdown() {
        StringBuilder out = new StringBuilder();
        list(root, "", out);
        return out.toString();
    }

    private static void list(Branch branch, String indent, StringBuilder out) {
        item(branch.label().text(branch.bytes() == 0 ? "" : " (" + branch.size() + ")"), indent, out);
        if (branch.worst() != null || indent.isEmpty()) {
            String deeper = indent + "    ";
            branch.troubles().forEach(trouble -> item(trouble, deeper, out));
            branch.children().forEach(child -> list(child, deeper, out));
            if (branch.omitted() > 0) {
                item(Line.of("and " + Numbers.grouped(branch.omitted()) + " more"), deeper, out);
            }
        }
    }

    private static void item(Line line, String indent, StringBuilder out) {
        out.append(indent).append(Markdown.of(new Block.Bullets(List.of(line))));
    }
}
