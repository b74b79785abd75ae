package dev.opcompat.internal.profile;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.program.DType;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The {@code supported} and {@code forbidden} lists of a user's profile. */
final class OperatorLists implements ListedStages.Listing {
    private final Problems problems;
    private final OperatorNames names;
    private final Map<Operator, Support> supported = new TreeMap<>();
    private final Map<Operator, List<Limit>> forbidden = new TreeMap<>();

    /** The calls of a supported operator that are refused all the same, and whether its converter is a legacy one. */
    private record Support(List<Limit> limits, boolean legacy) {}

    OperatorLists(Fields file, Profile base, Problems problems) {
        this.problems = problems;
        this.names = new OperatorNames(base.operators());
        for (YamlNode item : file.list("supported")) {
            support(item(item, "supported", List.of("operator", "when", "dynamic-shapes", "legacy")));
        }
        for (YamlNode item : file.list("forbidden")) {
            forbid(item(item, "forbidden", List.of("operator", "when", "reason")));
        }
    }

    /** Both lists apply to saved calls and to what those are lowered to. */
    Profile appliedTo(Profile base, Optional<Boolean> fallsBack) {
        List<Stage> stages = new ArrayList<>();
        boolean hasConverted = false;
        for (Stage stage : base.stages()) {
            boolean isLater = hasConverted;
            stages.add(stage.with(fallsBack.orElse(stage.fallsBack()), operator -> changed(stage, operator, isLater)));
            hasConverted |= stage.settings().converts();
        }
        Set<Operator> vouchedFor = new HashSet<>(base.vouchedFor());
        vouchedFor.addAll(supported.keySet());
        Supplier<SortedSet<Operator>> known = () -> {
            SortedSet<Operator> all = new TreeSet<>(base.known().get());
            all.addAll(supported.keySet());
            all.addAll(forbidden.keySet());
            return all;
        };
        return new Profile(
                base.id(),
                base.revision(),
                base.traits(),
                stages,
                base.functionalizes(),
                known,
                vouchedFor,
                base.runtime());
    }

    /** A supported operator reaches the converting stage as it is, and meets only the user's conditions there. */
    private Rule changed(Stage stage, Operator operator, boolean isAfterConverting) {
        Rule rule = stage.rule(operator);
        Support support = supported.get(operator);
        if (support != null && !isAfterConverting) {
            List<Limit> limits = stage.settings().converts() ? support.limits() : List.of();
            rule = rule.withLowering(Lowering.KEPT).withLimits(limits, support.legacy());
        }
        if (support != null && stage.admits(Dialect.ONNX)) {
            rule = rule.withLimits(support.limits(), false);
        }
        boolean isNamedHere = stage.dialect() == Dialect.ATEN || stage.admits(Dialect.ONNX);
        return isNamedHere ? rule.banning(forbidden.getOrDefault(operator, List.of())) : rule;
    }

    String canonicalText() {
        return supported + " " + forbidden;
    }

    /** Python arithmetic and assertions are bookkeeping that a new backend's list should not have to spell out. */
    @Override
    public boolean takes(Operator operator) {
        return supported.containsKey(operator)
                || operator.isPython()
                || Semantics.of(operator).bookkeeping();
    }

    @Override
    public Set<Operator> named() {
        return supported.keySet();
    }

    /** A bare name stands for a mapping with that operator. */
    private Fields item(YamlNode item, String list, List<String> keys) {
        YamlNode mapping = item;
        if (item instanceof Scalar name) {
            Scalar key = new Scalar(item.location(), "operator", YamlNode.Kind.TEXT);
            mapping = new YamlNode.Mapping(item.location(), Map.of("operator", new YamlNode.Entry(key, name)));
        }
        return Fields.of(mapping, "each item of " + quote(list), problems).allowOnly(keys);
    }

    private void support(Fields item) {
        List<Operator> operators = operators(item);
        List<Limit> limits = new ArrayList<>();
        condition(item, operators)
                .ifPresent(when -> limits.add(Limit.declared(
                        when.negated(), FindingKind.CONDITION_NOT_MET, "the profile supports it only when " + when)));
        if (!item.flag("dynamic-shapes", true)) {
            limits.add(Limit.declared(Condition.DYNAMIC, FindingKind.DYNAMIC_SHAPE, Limit.STATIC_ONLY));
        }
        Support support = new Support(List.copyOf(limits), item.flag("legacy", false));
        operators.forEach(operator -> supported.put(operator, support));
    }

    private void forbid(Fields item) {
        List<Operator> operators = operators(item);
        Condition when = condition(item, operators).orElse(Condition.ALWAYS);
        String reason = item.text("reason").map(Scalar::text).orElse("").strip();
        for (Operator operator : operators) {
            Limit ban = Limit.declared(when, FindingKind.FORBIDDEN, reason);
            forbidden.computeIfAbsent(operator, unused -> new ArrayList<>()).add(ban);
        }
    }

    private List<Operator> operators(Fields item) {
        return item.requiredText("operator")
                .flatMap(name -> problems.attempt(name.location(), () -> names.matching(name.text())))
                .orElse(List.of());
    }

    private Optional<Condition> condition(Fields item, List<Operator> operators) {
        Optional<Condition> condition = item.textIfWritten("when")
                .flatMap(text -> problems.attempt(text.location(), () -> Condition.parse(text.text())));
        condition.ifPresent(when -> {
            checkDtypes(when, item.locationOf("when"));
            checkArguments(when, operators, item.locationOf("when"));
        });
        return condition;
    }

    /** A misspelt name would never match, and so would let through what the user meant to stop. */
    private void checkArguments(Condition when, List<Operator> operators, Location at) {
        List<String> known = new ArrayList<>();
        for (Operator operator : operators) {
            Catalog.bundled()
                    .find(operator)
                    .ifPresent(entry -> entry.schema().arguments().forEach(argument -> known.add(argument.name())));
        }
        for (String name : when.argumentNames()) {
            if (!known.isEmpty() && !known.contains(name)) {
                String hint = DType.named(name).isPresent()
                        ? " Write a dtype in quotes."
                        : Suggestions.didYouMean(name, known);
                problems.add(
                        at,
                        operators.get(0).packetName() + " has no argument " + quote(name) + "." + hint + " It has "
                                + String.join(", ", known.stream().distinct().toList()) + ".");
            }
        }
    }

    private void checkDtypes(Condition when, Location at) {
        List<String> dtypes = Arrays.stream(DType.values()).map(DType::toString).toList();
        for (String word : when.toString().contains("dtype") ? when.strings() : List.<String>of()) {
            String hint = Suggestions.didYouMean(word.replace("torch.", ""), dtypes);
            boolean nickname = word.matches("(torch\\..*|float|double|half|int|long|short)");
            if (!dtypes.contains(word) && !when.toString().contains("kind(") && (nickname || !hint.isEmpty())) {
                problems.add(at, quote(word) + " is not the name of a dtype, such as float32 or int64." + hint);
            }
        }
    }
}
