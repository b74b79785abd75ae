package dev.opcompat.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.OutputRule;
import dev.opcompat.internal.io.OutputRule.Objection;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.io.RealPaths;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.DryRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Writes results to files, all or none. No file replaces an input, a program, another result, or what a link leads to
 * outside its folder: each method throws an {@link OpcompatException} instead, before it touches anything.
 *
 * <pre>{@code
 * CheckResult result = ResultFiles.sparing(opcompat.filesRead(List.of(models, baseline)))
 *         .writeCheck(
 *                 Map.of(CheckFormat.MARKDOWN, Path.of("check.md")),
 *                 () -> review.check(opcompat.inspect(List.of(models)), baseline, Policy.DEFAULTS));
 * }</pre>
 */
public final class ResultFiles {
    private static final int BYTES_TO_RECOGNISE = 64 << 10;

    /** How a check or a diff of any release starts, as a comment, JSON, SARIF, annotations or text. */
    private static final Pattern VERDICT = Pattern.compile(String.join(
            "|",
            ".*<!-- opcompat:(check|diff) -->",
            "\\{\\s*\"formatVersion\": ?\\d+,\\s*\"(passed|changed)\"",
            "\\{(?s:.{0,400})\"driver\": ?\\{\\s*\"name\": ?\"opcompat\"",
            "::(error|warning|notice) (file|title)=",
            "Check (passed|failed)[:,] "));

    private final OutputRule rule;

    private ResultFiles(OutputRule rule) {
        this.rule = rule;
    }

    /** For a run that reads these files; {@link dev.opcompat.Opcompat#filesRead} lists them. */
    public static ResultFiles sparing(List<Path> inputs) {
        return new ResultFiles(new OutputRule(inputs));
    }

    /**
     * Runs a check and writes its result. An earlier result in these files is removed first, so that a check which
     * cannot finish leaves no "passed" to be posted in its place.
     */
    public CheckResult writeCheck(Map<CheckFormat, Path> files, Supplier<CheckResult> check) {
        return writeVerdict(files, check, CheckFormat::render);
    }

    /** As {@link #writeCheck}, for a diff. */
    public Comparison writeDiff(Map<Format, Path> files, Supplier<Comparison> diff) {
        return writeVerdict(files, diff, Format::render);
    }

    public void write(DryRun run, Format format, Path file) {
        write(format.render(run), file);
    }

    void write(String text, Path file) {
        refusePrograms(List.of(file));
        rule.write(Map.of(file, text.getBytes(UTF_8)), Objection.NONE);
    }

    private <F extends Enum<F>, R> R writeVerdict(
            Map<F, Path> files, Supplier<R> work, BiFunction<F, R, String> render) {
        Map<F, Path> inOrder = new TreeMap<>(files);
        List<Path> paths = List.copyOf(inOrder.values());
        refusePrograms(paths);
        rule.allow(paths, Objection.NONE);
        inOrder.forEach((format, file) -> removeEarlierVerdict(file, format.equals(CheckFormat.GITHUB)));
        R result = work.get();
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        inOrder.forEach((format, file) ->
                contents.put(file, render.apply(format, result).getBytes(UTF_8)));
        rule.write(contents, Objection.NONE);
        return result;
    }

    /** If the name of the result's file was forgotten on a command line, the first program has taken its place. */
    private static void refusePrograms(List<Path> files) {
        for (Path file : files) {
            if (ProgramFiles.isProgram(file.toString())
                    || ProgramFiles.isProgram(RealPaths.of(file).toString())) {
                throw new OpcompatException(
                        file + " is named like a program, which the result would replace. Name another file.");
            }
        }
    }

    /** Any other file stays until there is a result to replace it with. A check that passes has no annotations. */
    private static void removeEarlierVerdict(Path file, boolean mayBeEmpty) {
        Path target = RealPaths.of(file);
        if (!Files.isRegularFile(target)) {
            return;
        }
        try {
            String start;
            try (InputStream in = Files.newInputStream(target)) {
                start = new String(in.readNBytes(BYTES_TO_RECOGNISE), UTF_8);
            }
            if (start.isEmpty() ? mayBeEmpty : VERDICT.matcher(start).lookingAt()) {
                Files.delete(target);
            }
        } catch (IOException e) {
            throw IoErrors.cannotWrite(file, e);
        }
    }
}
