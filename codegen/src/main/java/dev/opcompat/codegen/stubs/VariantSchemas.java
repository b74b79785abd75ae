package dev.opcompat.codegen.stubs;

import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.catalog.Schema.Argument;
import dev.opcompat.internal.catalog.Schema.Kind;
import dev.opcompat.internal.catalog.Schema.Result;
import dev.opcompat.internal.catalog.SchemaType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns the schema of one variant of an operation into that of another, by torchgen's rules. */
final class VariantSchemas {
    private static final String FUNCTIONAL_SUFFIX = "_functional";
    /** Operators that torchgen groups with their variants although a default differs, with the default it assumes. */
    private static final Map<String, List<String>> ASSUMED_DEFAULTS =
            Map.of("bernoulli.p", List.of("float p", "float p=0.5"));

    private VariantSchemas() {}

    /** A text that is equal for all variants of one operation, and for nothing else. */
    static String operation(Schema schema) {
        List<Result> results = functional(schema).results().stream()
                .map(result -> new Result(result.type(), ""))
                .toList();
        String name = baseName(schema).replaceFirst(FUNCTIONAL_SUFFIX + "$", "");
        String text = new Schema(schema.operator().namespace(), name, "", inputs(schema), results).toString();
        List<String> assumed = ASSUMED_DEFAULTS.get(schema.torchgenName());
        return assumed == null ? text : text.replace(assumed.get(0), assumed.get(1));
    }

    /** The variant that writes no argument, and returns their new values too. */
    static Schema functional(Schema schema) {
        List<Result> results = new ArrayList<>();
        for (Result result : schema.results()) {
            results.add(new Result(result.type().withAlias(""), result.name()));
        }
        for (Argument written : ResultSlots.writtenButNotReturned(schema)) {
            results.add(new Result(written.type().withAlias(""), written.name() + "_out"));
        }
        String name = baseName(schema) + (schema.kind() == Kind.MUTABLE ? FUNCTIONAL_SUFFIX : "");
        return new Schema(schema.namespace(), name, schema.overload(), inputs(schema), results);
    }

    /** The variant that writes its tensor results into keyword-only arguments. */
    static Schema out(Schema schema) {
        String overload = schema.overload().isEmpty() ? "out" : schema.overload() + "_out";
        List<Argument> arguments = new ArrayList<>();
        List<Result> results = new ArrayList<>();
        if (schema.kind() == Kind.IN_PLACE) {
            schema.arguments().forEach(argument -> arguments.add(argument.isSelf() ? readOnly(argument) : argument));
            schema.arguments().stream()
                    .filter(Argument::isSelf)
                    .forEach(self -> arguments.add(out(self.type(), "out")));
            results.addAll(schema.results());
        } else {
            arguments.addAll(schema.kind() == Kind.MUTABLE ? schema.arguments() : inputs(schema));
            addOutArguments(schema, arguments, results);
        }
        return new Schema(schema.namespace(), baseName(schema), overload, arguments, results);
    }

    private static void addOutArguments(Schema schema, List<Argument> arguments, List<Result> results) {
        Iterator<String> freeAliases = freeAliases(schema);
        boolean onlyTensors =
                schema.results().stream().allMatch(result -> result.type().is("Tensor"));
        for (int i = 0; i < schema.results().size(); i++) {
            Result result = schema.results().get(i);
            SchemaType written = result.type().withAlias(freeAliases.next() + "!");
            if (!result.type().holdsTensors()) {
                results.add(result);
                continue;
            }
            arguments.add(out(written, schema.results().size() == 1 ? "out" : "out" + i));
            if (onlyTensors) {
                results.add(new Result(written, ""));
            }
        }
    }

    /** The letters that no argument uses, and then a1, b1 and so on. */
    private static Iterator<String> freeAliases(Schema schema) {
        List<String> used = schema.arguments().stream()
                .map(argument -> argument.type().base().alias().replace("!", ""))
                .toList();
        int letters = 'z' - 'a' + 1;
        return IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> Character.toString('a' + i % letters) + (i < letters ? "" : i / letters))
                .filter(alias -> !used.contains(alias))
                .iterator();
    }

    /** The arguments that every variant has: no out arguments, and no tensor options, which an out tensor implies. */
    private static List<Argument> inputs(Schema schema) {
        List<String> options =
                schema.tensorOptions().stream().map(Argument::name).toList();
        return schema.arguments().stream()
                .filter(argument -> !argument.isOut() && !options.contains(argument.name()))
                .map(VariantSchemas::readOnly)
                .toList();
    }

    private static String baseName(Schema schema) {
        String name = schema.name();
        if (schema.kind() != Kind.IN_PLACE) {
            return name;
        }
        return name.endsWith("__") ? name.replaceFirst("^__i", "__") : name.substring(0, name.length() - 1);
    }

    private static Argument readOnly(Argument argument) {
        return new Argument(
                argument.type().withAlias(""), argument.name(), argument.defaultValue(), argument.keywordOnly());
    }

    private static Argument out(SchemaType type, String name) {
        return new Argument(type, name, Optional.empty(), true);
    }
}
