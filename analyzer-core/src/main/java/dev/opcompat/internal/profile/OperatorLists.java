package dev.opcompat.internal.profile;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.condition.Condition;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code supported} and {@code forbidden} lists of a user's profile. */
final class OperatorLists implements ListedRules.Listing {
    private final Problems problems;
    private final OperatorNames names;
    private final Map<Operator, Converter> supported = new TreeMap<>();
    private final Map<Operator, List<Failure>> forbidden = new TreeMap<>();
    private final Map<Operator, Map<String, @Nullable Object>> defaults = new HashMap<>();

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

    ChangedRules appliedTo(Profile base) {
        return new ChangedRules(base, supported, forbidden, defaults);
    }

    String canonicalText() {
        return supported + " " + forbidden;
    }

    /** Python arithmetic and assertions are bookkeeping that a new backend's list should not have to spell out. */
    @Override
    public @Nullable Converter converterFor(Operator operator) {
        boolean bookkeeping = operator.isPython()
                || operator.name().startsWith("wrap_with_")
                || (operator.namespace().equals("aten") && operator.name().matches("(_assert|sym)_.*"));
        return supported.getOrDefault(operator, bookkeeping ? Converter.UNCONDITIONAL : null);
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
        List<Converter.Refusal> refusals = condition(item, operators).stream()
                .map(when -> new Converter.Refusal(when.negated(), "the profile supports it only when " + when))
                .toList();
        Converter converter = new Converter(refusals, !item.flag("dynamic-shapes", true), item.flag("legacy", false));
        operators.forEach(operator -> supported.put(operator, converter));
    }

    private void forbid(Fields item) {
        List<Operator> operators = operators(item);
        Condition when = condition(item, operators).orElse(Condition.ALWAYS);
        String reason = item.text("reason").map(Scalar::text).orElse("").strip();
        for (Operator operator : operators) {
            Failure ban = Failure.of(operator, FindingKind.FORBIDDEN, reason).onlyWhen(when);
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
            Catalog.bundled().find(operator).ifPresent(entry -> {
                for (Schema.Argument argument : entry.schema().arguments()) {
                    known.add(argument.name());
                    argument.defaultValue()
                            .ifPresent(text -> defaults.computeIfAbsent(operator, unused -> new HashMap<>())
                                    .put(argument.name(), SchemaDefaults.valueOf(text, argument.type())));
                }
            });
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
