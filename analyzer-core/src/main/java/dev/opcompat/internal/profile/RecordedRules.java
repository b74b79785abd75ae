package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.profile.Lowering.Nowhere;
import dev.opcompat.internal.profile.Lowering.Source;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules in a recorded file, for the backend's default settings (an empty variant) or for one variant. */
record RecordedRules(
        ProfileFile file,
        String variant,
        Traits traits,
        @Nullable DeviceRuntime runtime) implements Profile.Rules {
    private static final Condition COMPLEX = Condition.parse("complex(inputs) or complex(outputs)");

    RecordedRules(ProfileFile file, String variant, Traits traits) {
        this(file, variant, traits, DeviceRuntime.recordedIn(file));
    }

    @Override
    public List<Operator> operators() {
        return file.operators();
    }

    @Override
    public Rule ruleFor(Operator operator) {
        Entry entry = variant.isEmpty() ? null : file.find(variant + ":" + operator);
        if (entry == null) {
            entry = file.find(operator.toString());
        }
        Converter implied = traits.takesNamespaces().contains(operator.namespace()) ? Converter.UNCONDITIONAL : null;
        if (entry == null) {
            return absent(operator, implied);
        }
        Converter converter = entry.has("converter") ? converter(entry.entry("converter")) : implied;
        Rule.Facts facts = new Rule.Facts(
                entry.flag("decomposed"),
                entry.has("views") ? entry.text("views", "") : null,
                entry.list("mutates", String.class),
                entry.flag("random"),
                entry.flag("effect"),
                entry.flag("absorbed"),
                entry.list("fusesAfter", String.class),
                entry.entry("defaults").fields());
        if (entry.flag("unrecorded")) {
            return Rule.unrecorded(operator, facts, converter, "the backend lowers it, but no call of it was recorded");
        }
        Operator like = entry.has("like") ? Operator.parse(entry.text("like", "")) : null;
        List<Failure> failures = failures(entry);
        if (like == null && file.header().flag("rewritesComplex")) {
            String reason = "an error, as it rewrites all connected complex calls to real ones at once";
            failures.add(new Failure(COMPLEX, operator, List.of(), FindingKind.LOWERING_FAILS, reason, true));
        }
        Rule rule = new Rule(operator, facts, converter, like, lowerings(entry), failures);
        return entry.has("stopped") ? stopped(rule, kind(entry.text("stopped", ""))) : rule;
    }

    /** The stage that an operator fails at wherever it is kept. */
    private static Rule stopped(Rule rule, FindingKind stage) {
        List<Lowering> lowerings = new ArrayList<>();
        for (Lowering lowering : rule.lowerings()) {
            lowerings.add(
                    lowering.kept()
                            ? lowering.withFailures(List.of(Failure.of(rule.operator(), stage, "")))
                            : lowering);
        }
        return new Rule(rule.operator(), rule.facts(), null, rule.like(), lowerings, rule.failures());
    }

    private Rule absent(Operator operator, @Nullable Converter implied) {
        boolean isPyTorchs =
                operator.isHigherOrder() || List.of("aten", "prims").contains(operator.namespace());
        if (implied != null || !isPyTorchs) {
            Rule rule = Rule.kept(operator, Rule.Facts.NONE, implied);
            return implied == null && runtime != null ? stopped(rule, FindingKind.NO_KERNEL) : rule;
        }
        String torch = "PyTorch " + traits.recordedWith().get("torch");
        String reason = operator.isHigherOrder()
                ? "no call of it was recorded"
                : torch + ", which the profile was recorded with, does not have it";
        return Rule.unrecorded(operator, Rule.Facts.NONE, null, reason);
    }

    private static Converter converter(Entry entry) {
        List<Converter.Refusal> refusals = new ArrayList<>();
        for (Entry refusal : entry.list("refuses", Entry.class)) {
            refusals.add(new Converter.Refusal(refusal.when(), refusal.text("reason", "")));
        }
        return new Converter(refusals, entry.flag("staticOnly"), false);
    }

    private static List<Lowering> lowerings(Entry entry) {
        List<Lowering> lowerings = new ArrayList<>();
        for (Entry lowering : entry.list("lowerings", Entry.class)) {
            List<Lowering.Step> steps = new ArrayList<>();
            for (List<?> step : lowering.list("steps", List.class)) {
                steps.add(
                        new Lowering.Step(Operator.parse((String) step.get(0)), sources(step.subList(1, step.size()))));
            }
            lowerings.add(new Lowering(
                    lowering.when(),
                    lowering.flag("kept"),
                    steps,
                    sources(lowering.list("results")),
                    lowering.integer("each", steps.size()),
                    lowering.operators("also"),
                    List.of()));
        }
        return lowerings.isEmpty() ? List.of(Lowering.KEPT) : lowerings;
    }

    private static List<Source> sources(List<?> recorded) {
        List<Source> sources = new ArrayList<>();
        for (Object source : recorded) {
            if (source instanceof Long index) {
                sources.add(new Lowering.FromStep(index.intValue()));
            } else if (source instanceof String name) {
                sources.add(name.equals("#") ? Nowhere.CONSTANT : new Lowering.FromArgument(name));
            } else {
                sources.add(Nowhere.UNRECORDED);
            }
        }
        return sources;
    }

    private static List<Failure> failures(Entry entry) {
        List<Failure> failures = new ArrayList<>();
        for (Entry failure : entry.list("failures", Entry.class)) {
            failures.add(new Failure(
                    failure.when(),
                    Operator.parse(failure.text("operator", "")),
                    failure.operators("via"),
                    kind(failure.text("kind", "")),
                    failure.text("reason", ""),
                    failure.flag("uncertain")));
        }
        return failures;
    }

    private static FindingKind kind(String id) {
        for (FindingKind kind : FindingKind.values()) {
            if (kind.id().equals(id)) {
                return kind;
            }
        }
        throw new IllegalStateException("A bundled profile has the unknown failure kind " + id);
    }
}
