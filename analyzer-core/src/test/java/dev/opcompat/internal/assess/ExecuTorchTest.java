package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.Fixtures;
import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.Policy;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.internal.pt2.Pt2Reader;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Report;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExecuTorchTest {
    private static final Path FOLDER = Path.of("src/test/resources/executorch");

    @TempDir
    Path folder;

    /** Each is a program, a profile, the verdict of really lowering, loading and running it, and the stage that failed. */
    static List<String> answers() throws IOException {
        List<String> answers = new ArrayList<>();
        for (String id : BundledProfiles.versionsOf("executorch")) {
            answers.addAll(Files.readAllLines(FOLDER.resolve(id.substring(id.indexOf('@') + 1) + "/answers.txt")));
        }
        return answers;
    }

    private static Assessment judged(String backend, String file) {
        return Judged.report(backend, FOLDER.resolve(file)).backends().get(0);
    }

    private String profile(String text) throws IOException {
        for (String name : List.of("portable", "delegated", "methods")) {
            Files.write(
                    folder.resolve(name + ".yaml"),
                    Files.readAllBytes(FOLDER.resolve("1.6/" + name + ".selected.yaml")));
        }
        return Files.writeString(folder.resolve("app.yaml"), text.replace(" | ", "\n"))
                .toString();
    }

    @ParameterizedTest
    @MethodSource("answers")
    void agreesWithTheRealRuntimeAndNamesTheStage(String line) {
        List<String> answer = List.of(line.split(" "));
        Assessment assessment = judged(answer.get(1), answer.get(0) + ".pt2");

        assertThat(assessment.verdict().id()).isEqualTo(answer.get(2));
        assertThat(assessment.findings())
                .filteredOn(finding -> finding.severity() == Severity.BLOCKED)
                .map(finding -> finding.kind().id())
                .containsAll(answer.subList(3, answer.size()));
    }

    @Test
    void warnsThatMemoryIsPlannedForTheExampleWhereASizeHasNoBound() {
        assertThat(judged("executorch@1.6", "unbounded_batch.pt2").findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
                    assertThat(finding.reason()).contains("size of x", "a larger one fails on the device");
                });
        assertThat(judged("executorch@1.6", "bounded_batch.pt2").findings()).isEmpty();
    }

    @Test
    void forecastsWhatStaysOnPortableKernels() {
        Partition partition = Opcompat.create()
                .withBackends(List.of("executorch-xnnpack"))
                .dryRun(List.of(FOLDER.resolve("classifier.pt2")))
                .programs()
                .get(0)
                .partition();

        assertThat(partition.engines())
                .hasSize(Judged.report("executorch-xnnpack", FOLDER.resolve("1.6/delegated.pte"))
                        .plan()
                        .delegates()
                        .get(0)
                        .parts());
        assertThat(partition.unsupported())
                .map(each -> each.operator().toString())
                .containsExactly("aten.argmax.default");
    }

    @Test
    void aMissingKernelBlocksAtItsSourceLine() {
        Assessment assessment = judged("executorch@1.6", "1.6/no_kernel.pte");

        assertThat(assessment.verdict()).isEqualTo(Verdict.BLOCKED);
        assertThat(assessment.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.id()).isEqualTo("no-kernel:aten.cummax.out");
            assertThat(finding.occurrences().get(0).nodes()).containsExactly("instruction 0:0");
            assertThat(finding.occurrences().get(0).source().file()).endsWith("pte.py");
        });
    }

    @Test
    void aForbiddenKernelIsFoundAtItsSourceLine() {
        Opcompat opcompat = Opcompat.create().withBackends(List.of("executorch"));
        Report report = opcompat.inspect(List.of(FOLDER.resolve("1.6/no_kernel.pte")));

        assertThat(opcompat.review(FOLDER)
                        .check(report, null, Policy.DEFAULTS.withForbiddenOperators(List.of("cos")))
                        .items())
                .filteredOn(item -> item.id().equals("forbidden:aten.cos.out"))
                .singleElement()
                .satisfies(item ->
                        assertThat(item.occurrences().get(0).source().file()).endsWith("pte.py"));
    }

    @Test
    void aDelegateMustBeLinked() throws IOException {
        assertThat(judged("executorch-xnnpack", "1.6/delegated.pte").verdict()).isEqualTo(Verdict.RUNS);
        assertThat(judged("executorch@1.6", "1.6/delegated.pte").findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.id()).isEqualTo("no-delegate:delegate.XnnpackBackend.default");
                    assertThat(finding.advice()).anyMatch(advice -> advice.contains("executorch-xnnpack@1.6"));
                });
        assertThat(judged(profile("extends: executorch | delegates: XnnpackBackend"), "1.6/delegated.pte")
                        .verdict())
                .isEqualTo(Verdict.RUNS);
    }

    @Test
    void otherBackendsHaveNoVerdictAndSaySo() {
        Opcompat onnx = Opcompat.create().withBackends(List.of("onnx"));
        Report named = onnx.inspect(List.of(FOLDER.resolve("1.6/portable.pte")));

        assertThat(named.problems()).singleElement().asString().contains("Add the backend executorch");
        assertThat(onnx.inspect(List.of(FOLDER.resolve("1.6"))).programs())
                .isNotEmpty()
                .allSatisfy(program -> {
                    assertThat(program.backends()).isEmpty();
                    assertThat(program.notes().get(0)).contains("no verdict");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            extends: executorch | only-kernels: portable.yaml;                   1.6/portable.pte;  runs
            extends: executorch | only-kernels: methods.yaml;                    1.6/portable.pte;  blocked
            extends: executorch | only-kernels: [methods.yaml, portable.yaml];   1.6/portable.pte;  runs
            extends: executorch | only-kernels: methods.yaml;                    classifier.pt2;    blocked
            extends: executorch | only-kernels: portable.yaml;                   classifier.pt2;    runs
            extends: executorch | only-kernels: [cos.out];                       bounded_batch.pt2; runs
            extends: executorch | only-kernels: [];                              bounded_batch.pt2; blocked
            extends: executorch | only-kernels: [unfold_copy.out, add.out];      unfold_then_add.pt2; blocked
            extends: executorch-xnnpack | only-kernels: delegated.yaml;          classifier.pt2;    fallsBack
            extends: executorch-xnnpack | only-kernels: [];                      classifier.pt2;    blocked
            extends: executorch-xnnpack | only-kernels: [];                      delegated_whole.pt2; runs
            extends: executorch | kernels: cummax.out;                           1.6/no_kernel.pte; runs
            extends: executorch | kernels: aten::sort.values;                    sort.pt2;          runs
            extends: executorch-xnnpack | kernels: aten::sort.values;            sort.pt2;          fallsBack
            """)
    void aProfileDescribesTheAppsOwnRuntime(String text, String file, String verdict) throws IOException {
        assertThat(judged(profile(text), file).verdict().id()).isEqualTo(verdict);
    }

    @Test
    void anInnerSizeFromDataMustNotBeEmpty() {
        assertThat(Judged.by("executorch", "maybe_no_columns").findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.id()).isEqualTo("lowering-fails:aten.slice.Tensor");
                    assertThat(finding.advice()).anyMatch(advice -> advice.contains("count >= 1"));
                });
        assertThat(Judged.by("executorch", "some_columns").verdict()).isEqualTo(Verdict.RUNS);
    }

    @Test
    void anInputThatIsNotContiguousIsUncertainButSuchAWeightIsNot() throws IOException {
        Path input = Fixtures.edited(
                "convnet", folder.resolve("input.pt2"), json -> json.replace("{\"as_int\": 64}", "{\"as_int\": 65}"));
        Path weight = Fixtures.edited(
                "convnet",
                folder.resolve("weight.pt2"),
                json -> json.replace("[{\"as_int\": 144}, {\"as_int\": 1}]", "[{\"as_int\": 1}, {\"as_int\": 5}]"));

        assertThat(Judged.report("executorch", input).backends().get(0).findings())
                .extracting(Finding::id)
                .containsExactly("depends-on-details:builtins.input");
        assertThat(Pt2Reader.read(weight).get(0).graph().tensor("p_4_weight"))
                .hasFieldOrPropertyWithValue("order", ValueType.Order.OTHER);
        assertThat(Judged.report("executorch", weight).backends().get(0).verdict())
                .isEqualTo(Verdict.RUNS);
    }

    @Test
    void aDtypeThatNoKernelWasRunWithIsUncertain() {
        assertThat(Judged.by("executorch", "mixed_state").findings())
                .anyMatch(finding -> finding.severity() == Severity.UNCERTAIN
                        && finding.reason().contains("float8"));
        assertThat(Judged.by("core-aten", "mixed_state").verdict()).isEqualTo(Verdict.RUNS);
    }

    @Test
    void aBatchWithNoBoundBlocksOnTheOlderVersionUnlessAConvolutionMayBoundIt() {
        assertThat(judged("executorch@1.0", "unbounded_batch.pt2").verdict()).isEqualTo(Verdict.BLOCKED);
        assertThat(Judged.by("executorch@1.0", "dynamic_convolution").verdict()).isEqualTo(Verdict.UNCERTAIN);
    }

    @Test
    void aBranchThatIsNotDelegatedMustStillBeLowered() {
        Assessment assessment = Judged.by("executorch-xnnpack", "branch");

        assertThat(assessment.verdict()).isEqualTo(Verdict.BLOCKED);
        assertThat(assessment.findings().get(0).id()).isEqualTo("not-core-aten:aten.digamma.default");
    }

    @Test
    void aKernelFileMakesACustomOperatorRun() throws IOException {
        Path program = Fixtures.path("custom_operator");
        Assessment stock = Judged.report("executorch", program).backends().get(0);
        StringBuilder functions = new StringBuilder();
        for (Finding finding : stock.findings()) {
            Operator operator = finding.operator();
            functions.append("- func: %s::%s.out(Tensor x, *, Tensor(a!) out) -> Tensor(a!)\n  kernels: []\n"
                    .formatted(operator.namespace(), operator.name()));
        }
        Files.writeString(folder.resolve("functions.yaml"), functions);

        assertThat(stock.verdict()).isEqualTo(Verdict.BLOCKED);
        assertThat(Judged.report(profile("extends: executorch | kernels: functions.yaml"), program)
                        .backends()
                        .get(0)
                        .findings())
                .isEmpty();
    }

    @Test
    void aKernelSelectedForOtherDtypesIsInDoubt() throws IOException {
        String profile = profile("extends: executorch | only-kernels: portable.yaml");
        String revision = judged(profile, "1.6/portable.pte").revision();
        Path list = folder.resolve("portable.yaml");
        Files.writeString(list, Files.readString(list).replaceAll("(aten::relu.out:\\s+- )v1/.*", "$1v1/5;0"));

        Assessment assessment = judged(profile, "1.6/portable.pte");

        assertThat(assessment.verdict()).isEqualTo(Verdict.UNCERTAIN);
        assertThat(assessment.findings())
                .singleElement()
                .asString()
                .contains("aten::relu.out is not selected for float32");
        assertThat(assessment.revision()).isNotEqualTo(revision);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            extends: onnx | kernels: [add.out];             app.yaml:2: 'kernels' is for a profile that extends executorch
            extends: executorch | kernels: missing.yaml;    missing.yaml
            extends: executorch | kernels: portable.yaml;   Name it under 'only-kernels'
            extends: executorch | only-kernels: app.yaml;   neither a functions.yaml
            extends: executorch | only-kernels:;            needs a file or a list
            extends: executorch | only-kernels: [ad.out];   aten::add.out
            extends: executorch | only-kernels: add.Tensor; Name its kernel: aten::add.out
            - op: add.out;                                  a list of ExecuTorch kernels, not a profile
            """)
    void mistakesInAProfileAreNamed(String text, String words) throws IOException {
        String profile = profile(text);

        assertThatThrownBy(() -> judged(profile, "1.6/portable.pte"))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining(words);
    }
}
