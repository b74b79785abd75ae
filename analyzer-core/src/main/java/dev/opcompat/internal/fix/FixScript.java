package dev.opcompat.internal.fix;

import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.OutputRule;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The Python module that carries out a plan. All its code is bundled text: of a program it has only operators that a
 * recipe names, and dtypes.
 */
public final class FixScript {
    private static final String FIRST_LINE =
            "# Written by opcompat fix, which will not replace this file once it is edited. Checksum: ";

    /** Far more than all recipes together. */
    private static final long MOST_BYTES = 16 << 20;

    /** Where the runtime's imports end. */
    private static final String DEFINITIONS = "\n\n\nclass ";

    private static final String APPLY = """
            def apply(program: ExportedProgram) -> ExportedProgram:
                \"""Gives the rewritten program, and leaves the given one as it is.\"""
                rules = [%s]
                return rewritten(program, rules, [%s])
            """;

    private FixScript() {}

    /** Says whether the file changed. */
    public static boolean write(FixPlan plan, Path file, OutputRule rule) {
        byte[] text = of(plan).getBytes(StandardCharsets.UTF_8);
        return !rule.write(Map.of(file, text), FixScript::objection).isEmpty();
    }

    static String of(FixPlan plan) {
        String runtime = new String(Objects.requireNonNull(Recipes.resource("runtime.py")), StandardCharsets.UTF_8);
        int split = runtime.indexOf(DEFINITIONS);
        List<String> functions = new ArrayList<>(plan.edits());
        plan.rules().forEach(rule -> functions.addAll(rule.functions()));
        String rules = plan.rules().stream().map(FixScript::line).collect(Collectors.joining("", "\n", "    "));
        String body =
                "\"\"\"Rewrites the calls that a backend refuses. Use it as `program = apply(program)`, before lowering.\"\"\"\n\n"
                        + runtime.substring(0, split) + "\n\n\n"
                        + APPLY.formatted(plan.rules().isEmpty() ? "" : rules, String.join(", ", plan.edits()))
                        + (functions.isEmpty() ? "" : "\n\n# The recipes.\n\n\n" + Recipes.code(functions))
                        + "\n\n# What puts recipes into a program. It is the same in every such file."
                        + runtime.substring(split);
        return FIRST_LINE + Checksums.of(body) + "\n" + body;
    }

    private static String line(FixRule rule) {
        List<String> arguments =
                new ArrayList<>(List.of('"' + rule.operator().toString() + '"', '"' + rule.types() + '"'));
        if (!rule.recipe().isEmpty()) {
            arguments.add(rule.recipe());
        }
        if (!rule.cast().isEmpty()) {
            arguments.add("cast=" + rule.cast());
        }
        if (!rule.recipe().isEmpty() && !Recipes.function(rule.recipe()).guard().isEmpty()) {
            arguments.add("when=" + Recipes.function(rule.recipe()).guard());
        }
        return "        Rule(" + String.join(", ", arguments) + "),\n";
    }

    private static Optional<String> objection(Path file) {
        String text;
        try {
            // Git may have changed the line ends.
            text = Files.size(file) > MOST_BYTES
                    ? ""
                    : new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            return Optional.of("cannot be read, so it may be a file of your own. Write somewhere else.");
        }
        if (!text.startsWith(FIRST_LINE)) {
            return Optional.of("exists, and opcompat fix did not write it. Delete it, or write somewhere else.");
        }
        String body = text.substring(text.indexOf('\n') + 1);
        return text.startsWith(FIRST_LINE + Checksums.of(body) + "\n")
                ? Optional.empty()
                : Optional.of("has been edited since opcompat fix wrote it. Delete it, or write somewhere else.");
    }
}
