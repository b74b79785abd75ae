package dev.opcompat.site.internal.twins;

import static dev.opcompat.site.internal.twins.Twin.each;
import static dev.opcompat.site.internal.twins.Twin.joined;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.ProblemContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.BackendPage;
import dev.opcompat.site.internal.pages.BackendsPage;
import dev.opcompat.site.internal.pages.ComparisonPage;
import dev.opcompat.site.internal.pages.GlossaryPage;
import dev.opcompat.site.internal.pages.IndexPage;
import dev.opcompat.site.internal.pages.Link;
import dev.opcompat.site.internal.pages.Links;
import dev.opcompat.site.internal.pages.Outcome;
import dev.opcompat.site.internal.pages.Page;
import dev.opcompat.site.internal.pages.ProgramPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The Markdown twin of each kind of page. */
public final class Twins {
    private Twins() {}

    /**
     * Empty for the operator table: without a search box, so long a table is of no use. Empty for the manual too.
     *
     * @param root the way from the page's folder to the site's root
     * @param menu the main menu's titles by page
     */
    public static Optional<String> of(Page page, String root, Map<String, String> menu) {
        Twin twin = new Twin(page.opening());
        if (page instanceof IndexPage index) {
            twin.section("Models by backend", index.models().isEmpty() ? List.of() : matrices(index));
            twin.section("Changes since the baseline", index.changes());
            twin.section("What holds back the most models", index.blockers());
            twin.section(ProblemContent.TITLE, index.problems());
        } else if (page instanceof ProgramPage program) {
            ProgramTwin.write(program, twin);
        } else if (page instanceof ComparisonPage comparison) {
            twin.section("Operators side by side", each(comparison.models(), Twins::sideBySide));
            comparison.topics().forEach(topic -> twin.section(topic.title(), topic.body()));
        } else if (page instanceof BackendsPage backends) {
            twin.section("Profiles", backends.profiles());
            backends.operatorSets().forEach(set -> write(set, twin));
        } else if (page instanceof BackendPage backend) {
            twin.section("These models", joined(Twin.stripChart(backend.verdicts()), backend.blockers()));
            backend.operatorSets().forEach(set -> write(set, twin));
            twin.section("Recorded from", backend.versions());
        } else if (page instanceof GlossaryPage glossary) {
            GlossaryTwin.write(glossary, twin);
        } else {
            return Optional.empty();
        }
        List<Line> entries = menu.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(Links.OPERATORS))
                .map(entry -> Line.EMPTY.link(entry.getValue(), root + entry.getKey()))
                .toList();
        return Optional.of(twin.endingWith(Line.join(entries, " · ")));
    }

    /** Markdown has no headings that span columns, so each destination gets a table. */
    private static List<Block> matrices(IndexPage page) {
        List<Block> blocks = new ArrayList<>();
        int from = 0;
        for (IndexPage.Destination destination : page.destinations()) {
            blocks.add(new Block.Heading(3, destination.title()));
            blocks.add(matrix(page, from, from + destination.span()));
            from += destination.span();
        }
        if (page.destinations().isEmpty()) {
            blocks.add(matrix(page, 0, page.columns().size()));
        }
        blocks.addAll(page.scopes());
        return blocks;
    }

    private static Block matrix(IndexPage page, int from, int to) {
        List<Column> columns = new ArrayList<>(List.of(Column.text("Model")));
        page.columns()
                .subList(from, to)
                .forEach(column -> columns.add(Column.text(column.backend().id())));
        columns.add(Column.number("Weights"));
        List<List<Line>> rows = new ArrayList<>();
        for (IndexPage.Model model : page.models()) {
            List<Line> cells = new ArrayList<>(List.of(model.link().line()));
            for (Outcome outcome : model.outcomes().subList(from, to)) {
                cells.add(outcome == null ? Line.of("not judged") : Twin.outcome(outcome));
            }
            cells.add(Line.of(model.weights()));
            rows.add(cells);
        }
        return new Block.Table(columns, rows);
    }

    private static List<Block> sideBySide(ComparisonPage.Model model) {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(model.files())));
        if (model.chart() != null) {
            blocks.add(new Block.Table(
                    Stream.of("Before", "After", "Change", "What becomes of these calls")
                            .map(Column::text)
                            .toList(),
                    model.operators().stream()
                            .map(row -> List.of(
                                    side(row.operator(), row.before()),
                                    side(row.operator(), row.after()),
                                    Line.of(row.before() == row.after() ? "" : row.change()),
                                    row.before() == row.after() ? Line.EMPTY : row.backends()))
                            .toList()));
            blocks.addAll(Twin.barChart(model.chart()));
        }
        return Twin.subsection(model.id(), model.link().line(), blocks);
    }

    private static Line side(Link operator, int calls) {
        return calls == 0 ? Line.EMPTY : operator.code().text(" × " + Numbers.grouped(calls));
    }

    private static void write(BackendsPage.OperatorSet set, Twin twin) {
        twin.section(set.title(), joined(each(set.charts(), Twin::stripChart), set.details()));
    }
}
