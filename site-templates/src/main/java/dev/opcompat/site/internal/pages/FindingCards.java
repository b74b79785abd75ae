package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Excerpt;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Recipe;
import dev.opcompat.report.Severity;
import dev.opcompat.site.internal.charts.Picture;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.Places;
import dev.opcompat.site.internal.content.Subjects;
import dev.opcompat.site.internal.content.TermLinks;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.FindingCard.Backends;
import dev.opcompat.site.internal.pages.FindingCard.Effect;
import dev.opcompat.site.internal.pages.FindingCard.Lowering;
import dev.opcompat.site.internal.pages.FindingCard.Reason;
import dev.opcompat.site.internal.pages.FindingCard.Remedy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the cards of one page. What several backends say alike is said once. */
final class FindingCards {
    /** The JSON has every place; a page shows enough to find the code. */
    private static final int MOST_PLACES = 10;

    private record Drawn(Operator saved, Excerpt excerpt) {}

    private record Lowered(@Nullable Excerpt excerpt, List<List<Operator>> chains) {}

    private final Links links;
    private final SourceLinks sources;
    private final Map<Drawn, Picture> pictures = new HashMap<>();

    FindingCards(Links links, SourceLinks sources) {
        this.links = links;
        this.sources = sources;
    }

    /** The findings are about the same calls, and the worst is first. */
    FindingCard of(List<BackendFinding> card, boolean open) {
        Finding worst = card.get(0).finding();
        // A reader may open any card first, so each links the terms anew.
        TermLinks terms = links.terms();
        List<Reason> reasons = reasons(card, terms);
        List<Remedy> remedies = remedies(card, terms);
        List<Lowering> lowerings = lowerings(card);
        int more = worst.occurrences().size() - MOST_PLACES;
        return new FindingCard(
                card.get(0).anchor(),
                worst.id(),
                worst.severity(),
                worst.operator().toString(),
                summary(card),
                open,
                reasons.stream()
                        .map(each ->
                                (reasons.size() == 1 ? "" : "On " + each.on().names() + ": ")
                                        + each.text().plain())
                        .collect(Collectors.joining(" ")),
                lowerings.stream()
                        .flatMap(each -> each.chains().stream())
                        .distinct()
                        .toList(),
                worst.occurrences().stream()
                        .limit(MOST_PLACES)
                        .map(place -> new FindingCard.Place(
                                Places.counted(place, sources::to),
                                Places.code(place).plain()))
                        .toList(),
                more > 0 ? "And " + Numbers.counted(more, "more place") + ", listed in report.json." : "",
                remedies.stream()
                        .map(each -> (each.on().all() ? "" : "For " + each.on().names() + ": ")
                                + each.text().plain())
                        .toList(),
                remedies.stream().flatMap(each -> each.recipe().stream()).toList(),
                effects(card),
                reasons,
                remedies,
                lowerings,
                Subjects.of(worst.operator()));
    }

    private static String summary(List<BackendFinding> card) {
        Finding first = card.get(0).finding();
        boolean isOneKind = card.stream().allMatch(each -> each.finding().kind() == first.kind());
        boolean isOneExtent = card.stream()
                .allMatch(each -> VerdictContent.extent(each.finding()).equals(VerdictContent.extent(first)));
        return (isOneKind ? first.kind().title() + " · " : "")
                + (isOneExtent ? VerdictContent.extent(first) : Subjects.counted(first.calls(), first.operator()));
    }

    private List<Effect> effects(List<BackendFinding> card) {
        Map<String, BackendFinding> worst = new LinkedHashMap<>();
        card.forEach(each -> worst.putIfAbsent(each.backend(), each));
        List<Effect> effects = new ArrayList<>();
        alike(worst.values(), BackendFinding::severity)
                .forEach((severity, same) -> effects.add(new Effect(severity, backends(same, card))));
        return effects;
    }

    private List<Reason> reasons(List<BackendFinding> card, TermLinks terms) {
        List<Reason> reasons = new ArrayList<>();
        alike(card, each -> List.of(inBrief(each.finding()), each.finding().reason()))
                .values()
                .forEach(same -> {
                    Finding first = same.get(0).finding();
                    reasons.add(new Reason(
                            same.get(0).anchor(),
                            first.id(),
                            first.severity(),
                            backends(same, card),
                            inBrief(first),
                            terms.in(Line.of(first.reason()))));
                });
        return reasons;
    }

    private static String inBrief(Finding finding) {
        boolean hasShare = finding.severity() == Severity.FALLBACK && finding.workShare() > 0;
        return finding.severity().id() + " · " + finding.kind().title()
                + (hasShare ? " · " + Numbers.percent(finding.workShare()) + " of the work" : "");
    }

    /** A finding gives its best advice first. The last place that any gives to a sentence keeps that order for each. */
    private List<Remedy> remedies(List<BackendFinding> card, TermLinks terms) {
        Map<String, List<BackendFinding>> givers = new LinkedHashMap<>();
        Map<String, Integer> places = new HashMap<>();
        for (BackendFinding each : card) {
            List<String> advice = each.finding().advice();
            for (int place = 0; place < advice.size(); place++) {
                givers.computeIfAbsent(advice.get(place), unused -> new ArrayList<>())
                        .add(each);
                places.merge(advice.get(place), place, Math::max);
            }
        }
        List<Map.Entry<String, List<BackendFinding>>> ordered = new ArrayList<>(givers.entrySet());
        ordered.sort(Comparator.comparing((Map.Entry<String, List<BackendFinding>> each) ->
                        each.getValue().get(0).severity() == Severity.FALLBACK)
                .thenComparingInt(each -> places.getOrDefault(each.getKey(), 0)));
        List<Remedy> remedies = new ArrayList<>();
        Set<Recipe> shown = new HashSet<>();
        for (Map.Entry<String, List<BackendFinding>> each : ordered) {
            // The advice that speaks of a finding's recipe is its first.
            Finding first = each.getValue().get(0).finding();
            Recipe recipe = first.advice().get(0).equals(each.getKey()) ? first.recipe() : null;
            List<Block> code = recipe != null && shown.add(recipe) ? VerdictContent.recipe(recipe) : List.of();
            remedies.add(new Remedy(backends(each.getValue(), card), terms.in(Line.of(each.getKey())), code));
        }
        return remedies;
    }

    private List<Lowering> lowerings(List<BackendFinding> card) {
        Operator saved = card.get(0).finding().operator();
        List<Lowering> lowerings = new ArrayList<>();
        Map<String, List<BackendFinding>> byBackend = alike(card, BackendFinding::backend);
        alike(card, each -> lowered(byBackend.getOrDefault(each.backend(), List.of())))
                .forEach((lowered, same) -> {
                    Excerpt excerpt = lowered.excerpt();
                    Picture picture = excerpt == null
                            ? null
                            : pictures.computeIfAbsent(new Drawn(saved, excerpt), unused -> Picture.of(saved, excerpt));
                    List<List<Link>> chains = lowered.chains().stream()
                            .map(chain -> chain.stream().map(links::operator).toList())
                            .toList();
                    if (picture != null || !chains.isEmpty()) {
                        lowerings.add(new Lowering(backends(same, card), picture, chains));
                    }
                });
        return lowerings;
    }

    /** A backend's findings on the same calls have the same steps, so the picture of the worst stands for all. */
    private static Lowered lowered(List<BackendFinding> ofOneBackend) {
        List<Finding> findings =
                ofOneBackend.stream().map(BackendFinding::finding).toList();
        return new Lowered(
                findings.stream()
                        .map(Finding::excerpt)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                findings.stream()
                        .flatMap(finding -> finding.chains().stream())
                        .filter(chain -> chain.size() > 1)
                        .distinct()
                        .toList());
    }

    private Backends backends(List<BackendFinding> some, List<BackendFinding> card) {
        List<String> ids = some.stream().map(BackendFinding::backend).distinct().toList();
        if (ids.contains("")) {
            return new Backends("every backend", "", true);
        }
        return new Backends(
                ids.stream().map(links::shortName).collect(Collectors.joining(", ")),
                ids.stream().map(links::key).collect(Collectors.joining(" ")),
                card.stream().allMatch(each -> ids.contains(each.backend())));
    }

    private static <K> Map<K, List<BackendFinding>> alike(
            Collection<BackendFinding> findings, Function<BackendFinding, K> aspect) {
        return findings.stream().collect(Collectors.groupingBy(aspect, LinkedHashMap::new, Collectors.toList()));
    }
}
