package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.ExecutionPlan;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.PlanContent;
import dev.opcompat.site.internal.content.ProgramContent;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.Badge;
import dev.opcompat.site.internal.parts.Badges;
import dev.opcompat.site.internal.parts.Columns;
import dev.opcompat.site.internal.parts.Notes;
import dev.opcompat.site.internal.parts.Outcome;
import dev.opcompat.site.internal.parts.Page;
import dev.opcompat.site.internal.parts.Part;
import dev.opcompat.site.internal.parts.Prose;
import dev.opcompat.site.internal.parts.Subsection;
import dev.opcompat.site.internal.parts.VerdictCards;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** One program: verdicts first, then findings and where they sit, then the facts. */
public final class ProgramPage {
    /** The JSON names every node. Six backends' worth of them would be most of a large model's page. */
    private static final int MOST_NODES = 25;

    private final ProgramReport program;
    private final Links links;

    private ProgramPage(ProgramReport program, Links links) {
        this.program = program;
        this.links = links;
    }

    public static Page of(
            ProgramReport program, Optional<Notes> notes, Baselines baselines, Links site, SourceLinks sources) {
        Links links = site.fromSubfolder();
        ProgramPage page = new ProgramPage(program, links);
        List<Badge> badges = links.badges(program);
        return new Page(
                site.program(program.name()),
                Links.INDEX,
                Line.of(program.name()),
                page.lede(baselines),
                page.figures(),
                List.of(
                        new Page.Section("verdicts", "Verdicts", page.verdicts(baselines)),
                        new Page.Section("notes", "Notes", notes.stream().toList()),
                        new Page.Section("findings", "Findings", new Findings(links, sources).of(program)),
                        new Page.Section(
                                "modules",
                                "Modules",
                                Modules.of(program, links).tree().stream().toList()),
                        new Page.Section("partition", "Partition", Partitions.of(program, links)),
                        new Page.Section(
                                "signature", "Inputs and outputs", Prose.ifAny(ProgramContent.signature(program))),
                        new Page.Section("plan", PlanContent.TITLE, Prose.ifAny(PlanContent.of(program))),
                        new Page.Section("operators", "Operators", page.operators()),
                        new Page.Section("weights", "Weights", page.weights()),
                        new Page.Section("file", "File", Prose.ifAny(ProgramContent.file(program))),
                        new Page.Section(
                                "badges",
                                "Badges",
                                badges.isEmpty() ? List.of() : List.of(new Badges(links.root(), badges)))));
    }

    private Line lede(Baselines baselines) {
        StringJoiner answer = new StringJoiner(" ");
        for (Verdict verdict : List.of(Verdict.BLOCKED, Verdict.UNCERTAIN, Verdict.FALLS_BACK, Verdict.RUNS)) {
            List<String> backends = program.backends().stream()
                    .filter(on -> on.verdict() == verdict)
                    .map(on -> links.shortName(on.backend()))
                    .toList();
            if (!backends.isEmpty()) {
                String label = verdict.label();
                boolean all = backends.size() > 1
                        && backends.size() == program.backends().size();
                answer.add(Character.toUpperCase(label.charAt(0)) + label.substring(1) + " on "
                        + (all ? "every backend" : String.join(", ", backends)) + ".");
            }
        }
        Line lede = Line.of(answer.toString());
        return baselines.changed(program.name())
                ? lede.text(" ")
                        .link("Changed since the baseline", links.changes(program.name()))
                        .text(".")
                : lede;
    }

    private List<Page.Figure> figures() {
        ExecutionPlan plan = program.plan();
        return List.of(
                plan == null
                        ? Page.Figure.counting(program.weights().parameters().totalElements(), "parameter")
                        : new Page.Figure(Numbers.bytes(plan.plannedBytes()), "of planned memory"),
                new Page.Figure(Numbers.bytes(program.weights().totalBytes()), "of weights"),
                Page.Figure.counting(program.graph().calls(), "call"),
                Page.Figure.counting(program.graph().operators().size(), "operator"));
    }

    private List<Part> verdicts(Baselines baselines) {
        List<Part> parts = new ArrayList<>(Prose.ifAny(ProgramContent.notes(program)));
        List<VerdictCards.Card> cards = new ArrayList<>();
        for (Assessment on : program.backends()) {
            String anchor = links.verdictAnchor(on.backend());
            Outcome outcome = baselines.outcome(program.name(), on, "#" + anchor);
            cards.add(new VerdictCards.Card(links.backend(on.backend()), outcome, anchor, Findings.summary(on)));
        }
        if (!cards.isEmpty()) {
            parts.add(new VerdictCards(cards));
        }
        return parts;
    }

    private List<Part> operators() {
        List<Block> facts = ProgramContent.operators(program, links::operator);
        List<Part> parts = new ArrayList<>(List.of(Prose.of(facts.get(0))));
        if (!program.graph().operators().isEmpty()) {
            parts.add(new Columns(List.of(Charts.operators(program), new Prose(facts.subList(1, facts.size())))));
        }
        List<Block> failures = VerdictContent.dispatchFailures(program, MOST_NODES);
        if (!failures.isEmpty()) {
            parts.add(new Subsection("no-direct-converter", Line.of("No direct converter"), Prose.ifAny(failures)));
        }
        return parts;
    }

    private List<Part> weights() {
        List<Block> facts = ProgramContent.weights(program);
        if (program.weights().totalBytes() == 0) {
            return Prose.ifAny(facts);
        }
        return List.of(
                Prose.of(facts.get(0)),
                new Columns(
                        List.of(Charts.weightsByModule(program.weights()), Charts.weightsByDtype(program.weights()))),
                new Prose(facts.subList(1, facts.size())));
    }
}
