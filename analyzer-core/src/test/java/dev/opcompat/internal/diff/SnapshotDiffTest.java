package dev.opcompat.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Fixtures;
import dev.opcompat.Opcompat;
import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both sides are small snapshots, so that each case shows exactly what differs. */
class SnapshotDiffTest {
    private static final String RANGES = """
            ranges:
              s0: {min: 2, max: 64}
              s1: {min: 2, max: 64}
              s2: {min: 2, max: 32}
              s3: {min: 8, max: 64}
              2*s2: {min: 4, max: 64}
              2*s0: {min: 4, max: 128}
              s0 + 1: {min: 3, max: 65}
              s1 + 1: {min: 3, max: 65}
              u0: {min: 0}
            """;
    private static final String LGAMMA = "{no-converter:aten.lgamma.default: {severity: blocked, calls: 1}}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s0, 3      | s1, 3      |
            s0, s0 + 1 | s1, s1 + 1 |
            s0, 3      | s0, 3, 1   | breaks: rank was 2, is 3
            s0, 3      | s0, 4      | breaks: size 1 was 3, is 4
            s0, s1     | 8, s0      | breaks: size 0 was dynamic, is fixed at 8
            s0         | s2         | breaks: size 0 narrowed from 2..64 to 2..32
            s2         | s0         | safe: size 0 widened from 2..32 to 2..64
            s3         | 2*s2       | breaks: size 0 narrowed from 8..64 to 4..64 in steps of 2
            s0, s1     | s0, s0     | breaks: size 1 must now equal size 0 of x
            s0, s0     | s0, s1     | safe: size 1 need no longer equal another size
            s0, s1 + 1 | s0, s0 + 1 | breaks: size 1 must now be s0 + 1, was s1 + 1
            1, s0      | s0, s1     | safe: size 0 was 1, is dynamic (2..64)
            4          | s3         | breaks: size 0 was 4, is dynamic (8..64)
            7          | 2*s2       | breaks: size 0 was 7, is dynamic (4..64 in steps of 2)
            4, 5       | s0, s0 + 1 | safe: size 0 was 4, is dynamic (2..64); size 1 was 5, is dynamic (3..65)
            4, 9       | s0, s0 + 1 | breaks: size 0 was 4, is dynamic (2..64); size 1 was 9, is dynamic (3..65); size 1 must now be s0 + 1, was 9
            s0, 9      | s0, s0 + 1 | breaks: size 1 was 9, is dynamic (3..65); size 1 must now be s0 + 1, was 9
            4, s1 + 1  | s0, s0 + 1 | breaks: size 0 was 4, is dynamic (2..64); size 1 must now be s0 + 1, was s1 + 1
            """)
    void inputSizes(String before, String after, String expected) throws IOException {
        assertThat(signature(tensor("x", before), "", tensor("x", after), ""))
                .isEqualTo(expected == null ? "" : expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s0, s1 | s0, s1 |
            s0, s1 | s1, s0 | breaks: size 0 was s0, is s1; size 1 was s1, is s0
            s0     | 2*s0   | breaks: size 0 was s0, is 2*s0
            s0     | u0     | breaks: size 0 was s0, is u0
            10     | u0     | breaks: size 0 was 10, is dynamic (0..inf)
            10     | s0     | breaks: size 0 was 10, is dynamic (2..64)
            """)
    void outputSizesForTheSameInput(String before, String after, String expected) throws IOException {
        String input = tensor("x", "s0, s1");

        assertThat(signature(input, tensor("output", before), input, tensor("output", after)))
                .isEqualTo(expected == null ? "" : expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            8  | 2*s0 | safe: size 0 was 8, is dynamic (4..128 in steps of 2)
            10 | s0   | breaks: size 0 was 10, is dynamic (2..64)
            s0 | s0   | breaks: size 0 now follows a size that was static
            """)
    void anOutputMustStayTheSameForTheBatchThatWasStatic(String before, String after, String expected)
            throws IOException {
        assertThat(signature(
                        tensor("x", "4, s0"), tensor("output", before), tensor("x", "s0, s1"), tensor("output", after)))
                .isEqualTo("safe: size 0 was 4, is dynamic (2..64) / " + expected);
    }

    @Test
    void aBatchMadeDynamicBreaksNobody() throws IOException {
        assertThat(signature(
                        tensor("x", "4, s0"),
                        tensor("output", "4, s0"),
                        tensor("x", "s0, s1"),
                        tensor("output", "s0, s1")))
                .isEqualTo("safe: size 0 was 4, is dynamic (2..64) / safe: size 0 was 4, is dynamic (2..64)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {path: x, position: 0}    | {path: image, position: 0} |
            {path: x}                 | {path: image}              | breaks: added / breaks: removed
            {path: x, position: 0}    | {path: x}                  | breaks: passed by keyword, was at position 0
            {path: x, dtype: float32} | {path: x, dtype: float16}  | breaks: dtype was float32, is float16
            {path: x}                 | {path: x, mutated: true}   | breaks: now changed in place
            {path: n, kind: constant, value: 3} | {path: n, kind: constant, value: 4}  | breaks: another constant
            {path: n, kind: constant, value: 3} | {path: n, kind: symInt, shape: [s0]} | safe: was constant, is symInt
            {path: a, position: 0}, {path: b, position: 1} | {path: b, position: 0}, {path: a, position: 1} | \
            breaks: passed at position 0, was at position 1 / breaks: passed at position 1, was at position 0
            """)
    void arguments(String before, String after, String expected) throws IOException {
        assertThat(signature(before, "", after, "")).isEqualTo(expected == null ? "" : expected);
    }

    @Test
    void aLongerTupleBreaksCallersButALargerDictDoesNot() throws IOException {
        assertThat(signature("", "", "", tensor("output[2]", ""))).isEqualTo("breaks: added");
        assertThat(signature("", "", "", tensor("output['extra']", ""))).isEqualTo("safe: added");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            output['a'][0]          | output['a'][0] output['a'][1]  | breaks: added
            output[0]               | output[0] output[1]['key']     | breaks: added
            output.values           | output.values output.indices   | breaks: added
            output['a']             | output['a'] output['b[0]'][0]  | safe: added
            output[0]['a']          | output[0]['a'] output[0]['b']  | safe: added
            output.a output.b       | output.b output.a              | breaks: came before output.b, comes after it
            output['a'] output['b'] | output['b'] output['a']        | ``
            """)
    void nestedOutputs(String before, String after, String expected) throws IOException {
        assertThat(signature("", tensors(before), "", tensors(after))).isEqualTo(expected);
    }

    @Test
    void twoContainersCannotChangePlaces() throws IOException {
        assertThat(signature(tensors("keys[0] values[0]"), "", tensors("values[0] keys[0]"), ""))
                .isEqualTo("breaks: came before values[0], comes after it");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a + b + 1         | s1 + s0 + 1
            2*a*b             | 2*s1*s0
            max(a, b)         | max(s1, s0)
            (a + b)//2        | (s1 + s0)//2
            a - b             | -s1 + s0
            """)
    void theOrderOfTermsDoesNotDependOnTheOldNames(String one, String other) {
        assertThat(Symbols.renamed(one, Map.of("a", "s0", "b", "s1")::get))
                .isEqualTo(Symbols.renamed(other, name -> name))
                .contains("s0", "s1");
    }

    @ParameterizedTest
    @CsvSource({"s1//s0", "s1 % s0", "s1**s0", "s1 - s0", "-s1//2 + s0"})
    void orderThatMattersIsKept(String expression) {
        assertThat(Symbols.renamed(expression, name -> name).replace("s0 + -s1//2", "-s1//2 + s0"))
                .isEqualTo(expression);
    }

    @Test
    void underOneProfileEveryDifferenceIsTheModels() throws IOException {
        BackendDiff diff =
                backend(judged("ONNX@2.13", "a", "runs", "{}", 1), judged("onnx@2.13", "a", "blocked", LGAMMA, 1));

        assertThat(diff.verdictByModel()).isTrue();
        assertThat(diff.findings()).singleElement().matches(change -> change.regression() && !change.byProfile());
    }

    @ParameterizedTest
    @CsvSource({"onnx@2.13, b", "onnx@2.16, a"})
    void whatANewerProfileFindsInTheSameModelIsNoChange(String id, String revision) throws IOException {
        ProgramDiff diff = diff(judged("onnx@2.13", "a", "runs", "{}", 1), judged(id, revision, "blocked", LGAMMA, 1));

        assertThat(diff.changed()).isFalse();
        assertThat(diff.backends().get(0).verdictByProfile()).isTrue();
        assertThat(diff.backends().get(0).findings()).singleElement().matches(change -> change.byProfile());
    }

    @Test
    void aNewerProfileDoesNotExcuseANewCall() throws IOException {
        BackendDiff diff = backend(judged("onnx", "a", "runs", "{}", 1), judged("onnx", "b", "blocked", LGAMMA, 2));

        assertThat(diff.verdictByModel()).isTrue();
        assertThat(diff.findings()).noneMatch(change -> change.byProfile());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unbounded-size:aten.lgamma.default  | inputs: [{path: x, shape: [s0]}]           | inputs: [{path: x, shape: [u0]}]
            edge-dtype:aten.lgamma.default      | inputs: []                                 | buffers: {complex64: {elements: 1, bytes: 8}}
            no-delegate:delegate.Vulkan.default | constants: {delegated: {bytes: 10}}        | constants: {delegated: {bytes: 20}}
            """)
    void aNewerProfileDoesNotExcuseWhatElseTheModelChanged(String id, String before, String after) throws IOException {
        String finding = "{" + id + ": {severity: blocked, calls: 1}}";

        BackendDiff diff = backend(
                with(judged("onnx", "a", "runs", "{}", 1), before),
                with(judged("onnx", "b", "blocked", finding, 1), after));

        assertThat(diff.findings()).singleElement().matches(change -> !change.byProfile());
    }

    @Test
    void aDoubtThatMayNowBlockIsWorse() throws IOException {
        String doubt = "depends-on-details:aten.lgamma.default: {severity: uncertain, calls: 1}";
        String both = "{" + doubt + ", no-converter:aten.sort.default: {severity: fallback, calls: 1}}";
        String before = judged("tensorrt", "a", "fallsBack", both, 1);

        assertThat(backend(before, judged("tensorrt", "a", "uncertain", both, 1))
                        .findings())
                .singleElement()
                .matches(change -> change.regression() && change.finding().id().startsWith("depends-on-details"));
        // With the sure fallback fixed, the same doubt decides the verdict.
        assertThat(backend(before, judged("tensorrt", "a", "uncertain", "{" + doubt + "}", 1))
                        .findings())
                .singleElement()
                .matches(change -> !change.regression());
    }

    @Test
    void theModelGetsNoCreditForANewConverter() throws IOException {
        assertThat(diff(judged("onnx", "a", "blocked", LGAMMA, 1), judged("onnx", "b", "runs", "{}", 1))
                        .changed())
                .isFalse();
    }

    @Test
    void theOnlyModelsOfTwoFoldersAreARenaming() throws IOException {
        write("before/old.opcompat.yaml", judged("onnx", "a", "runs", "{}", 1));
        write("before/notes.yaml", "not: a snapshot");
        write("after/new.opcompat.yaml", judged("onnx", "a", "runs", "{}", 1));

        Comparison comparison =
                Opcompat.create().review(folder).diff(folder.resolve("before"), folder.resolve("after"));

        assertThat(comparison.problems()).isEmpty();
        assertThat(comparison.pairs()).singleElement().matches(ProgramDiff::renamed);
        assertThat(comparison.changed()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "caf\u00e9,  cafe\u0301,       same",
        "m.pte,      m.pte%3Aforward, renamed",
        "my-net_2.pte, My_Net.pte,    renamed",
        "resnet18,   resnet50,        unpaired",
        "m,          m.pte,           unpaired",
        "m,          m_int8,          unpaired",
        "b%3Aenc,    b%3Adec,         unpaired"
    })
    void whichNamesAreOneModels(String before, String after, String expected) throws IOException {
        Path earlier = zip("before.zip", before, "other");
        Path later = zip("after.zip", after, "other");

        Comparison comparison = Opcompat.create().review(folder).diff(earlier, later);

        boolean renamed = comparison.pairs().stream().anyMatch(ProgramDiff::renamed);
        assertThat(comparison.pairs().size() == 1 ? "unpaired" : renamed ? "renamed" : "same")
                .isEqualTo(expected);
    }

    /** An archive holds any name, whatever the file system and the locale. */
    private Path zip(String file, String... names) throws IOException {
        return Fixtures.archive(
                folder.resolve(file),
                Stream.of(names)
                        .collect(Collectors.toMap(
                                name -> name + ".opcompat.yaml", name -> judged("onnx", "a", "runs", "{}", 1))));
    }

    private static String tensor(String path, String shape) {
        return "{path: \"" + path + "\", dtype: float32, shape: [" + shape + "]}";
    }

    private static String tensors(String paths) {
        return Stream.of(paths.split(" ")).map(path -> tensor(path, "")).collect(Collectors.joining(", "));
    }

    private static String with(String snapshot, String line) {
        return (line.startsWith("inputs:") ? snapshot.replace("inputs: []\n", "") : snapshot) + line + "\n" + RANGES;
    }

    private static String judged(String backend, String revision, String verdict, String findings, int calls) {
        return """
                snapshotFormat: 1
                backends:
                  %s: {revision: %s, verdict: %s, findings: %s}
                inputs: []
                outputs: []
                operators: {aten.lgamma.default: %d}
                """.formatted(backend, revision, verdict, findings, calls);
    }

    private String signature(String inputsBefore, String outputsBefore, String inputsAfter, String outputsAfter)
            throws IOException {
        String text = "snapshotFormat: 1\nbackends: {}\noperators: {}\ninputs: [%s]\noutputs: [%s]\n" + RANGES;
        return diff(text.formatted(inputsBefore, outputsBefore), text.formatted(inputsAfter, outputsAfter))
                .signature()
                .stream()
                .map(change -> (change.breaking() ? "breaks: " : "safe: ") + String.join("; ", change.details()))
                .collect(Collectors.joining(" / "));
    }

    private BackendDiff backend(String before, String after) throws IOException {
        return diff(before, after).backends().get(0);
    }

    private ProgramDiff diff(String before, String after) throws IOException {
        Comparison comparison = Opcompat.create().review(folder).diff(write("a.yaml", before), write("b.yaml", after));
        assertThat(comparison.problems()).isEqualTo(List.of());
        return comparison.pairs().get(0);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
