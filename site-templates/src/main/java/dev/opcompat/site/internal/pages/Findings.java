package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.Places;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.Filter;
import dev.opcompat.site.internal.parts.FindingCard;
import dev.opcompat.site.internal.parts.Part;
import dev.opcompat.site.internal.parts.Subsection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A program's findings as cards, by backend. */
record Findings(Links links, SourceLinks sources) {
    /** The JSON has every place; a page shows enough to find the code. */
    private static final int MOST_PLACES = 10;

    private static final int MOST_OPEN = 3;
    private static final int MOST_NAMED = 2;
    private static final int FILTER_FROM = 7;

    /** The findings that decide the verdict. */
    static List<Finding> deciding(Assessment assessment) {
        Severity severity = switch (assessment.verdict()) {
            case RUNS -> null;
            case FALLS_BACK -> Severity.FALLBACK;
            case UNCERTAIN -> Severity.UNCERTAIN;
            case BLOCKED -> Severity.BLOCKED;
        };
        return assessment.findings().stream()
                .filter(finding -> finding.severity() == severity)
                .toList();
    }

    /** The cause of a verdict, in a few words. */
    static Line summary(Assessment assessment) {
        return assessment.verdict() == Verdict.RUNS
                ? Line.of("Every operator is covered.")
                : Line.someCodes(
                        deciding(assessment).stream()
                                .map(Finding::operator)
                                .distinct()
                                .toList(),
                        MOST_NAMED);
    }

    List<Part> of(ProgramReport program) {
        List<Part> parts = new ArrayList<>();
        int all = program.warnings().size()
                + program.backends().stream()
                        .mapToInt(on -> on.findings().size())
                        .sum();
        if (all >= FILTER_FROM) {
            parts.add(new Filter(".finding", "finding"));
        }
        if (!program.warnings().isEmpty()) {
            parts.add(new Subsection(
                    "warnings", Line.of("On every backend"), cards("", program.warnings(), new HashSet<>())));
        }
        List<Assessment> worstFirst = program.backends().stream()
                .filter(assessment -> !assessment.findings().isEmpty())
                .sorted(Comparator.comparing(Assessment::verdict).reversed())
                .toList();
        Set<Operator> unfolded = new HashSet<>();
        for (Assessment on : worstFirst) {
            Line title = Line.of(on.backend() + " ").plus(VerdictContent.verdict(on.verdict()));
            parts.add(new Subsection(
                    links.verdictAnchor(on.backend()), title, cards(on.backend(), on.findings(), unfolded)));
        }
        return parts;
    }

    /** The first few operators start unfolded, each once: one often stops several backends at the same line. */
    private List<FindingCard> cards(String backend, List<Finding> findings, Set<Operator> unfolded) {
        List<FindingCard> cards = new ArrayList<>();
        Map<String, Integer> uses = new HashMap<>();
        for (Finding finding : findings) {
            String anchor = links.findingAnchor(backend, finding);
            int use = uses.merge(anchor, 1, Integer::sum);
            cards.add(new FindingCard(
                    use == 1 ? anchor : anchor + "." + use,
                    finding,
                    unfolded.size() < MOST_OPEN && unfolded.add(finding.operator()),
                    finding.chains().stream()
                            .filter(chain -> chain.size() > 1)
                            .map(chain -> chain.stream().map(links::operator).toList())
                            .toList(),
                    finding.occurrences().stream()
                            .limit(MOST_PLACES)
                            .map(this::place)
                            .toList()));
        }
        return cards;
    }

    private FindingCard.Place place(Occurrence place) {
        return new FindingCard.Place(Places.counted(place, sources::to), Places.code(place));
    }
}
