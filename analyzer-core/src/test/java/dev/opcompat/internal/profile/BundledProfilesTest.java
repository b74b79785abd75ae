package dev.opcompat.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Explainer;
import dev.opcompat.internal.assess.Judged;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BundledProfilesTest {
    private static final Path FOLDER = Path.of("src/main/resources/dev/opcompat/internal/profile");

    static List<String> ids() {
        return BundledProfiles.ids();
    }

    @Test
    void everyFileIsListed() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            assertThat(files.filter(Files::isDirectory)
                            .map(folder -> folder.getFileName().toString())
                            .filter(name -> !name.startsWith("composite@")))
                    .containsExactlyInAnyOrderElementsOf(ids());
        }
    }

    @ParameterizedTest
    @MethodSource("ids")
    void everyRuleIsFoundAndWellFormed(String id) {
        Profile profile = BundledProfiles.get(id);

        assertThat(profile.operators()).hasSizeGreaterThan(2000).isSorted();
        for (Stage stage : profile.stages()) {
            for (Operator operator : profile.operators()) {
                Rule rule = stage.rule(operator);
                assertThat(rule.limits()).noneMatch(limit -> limit.reason().contains("does not have it"));
                assertThat(rule.like() == null ? null : stage.rule(rule.like()).like())
                        .as("%s", operator)
                        .isNull();
                assertThat(rule.lowerings().get(rule.lowerings().size() - 1).when())
                        .isEmpty();
                rule.lowerings().forEach(BundledProfilesTest::assertStepsReadOnlyEarlierOnes);
            }
        }
    }

    private static void assertStepsReadOnlyEarlierOnes(Lowering lowering) {
        for (int index = 0; index < lowering.steps().size(); index++) {
            Lowering.Step step = lowering.steps().get(index);
            for (String term : step.args().values()) {
                for (String name : Condition.recorded(term).argumentNames()) {
                    if (name.matches("_\\d+")) {
                        assertThat(Integer.parseInt(name.substring(1))).isLessThan(index);
                    }
                }
            }
            assertThat(Condition.recorded(step.gives()).argumentNames()).noneMatch(name -> name.matches("_\\d+"));
        }
    }

    @Test
    void aMisspeltKeyInAProfileIsAnError() {
        byte[] line =
                "{\"refuses\": [{\"kind\": \"no-converter\", \"wehn\": \"keepdim\"}]}".getBytes(StandardCharsets.UTF_8);

        assertThatThrownBy(() -> OperatorLines.read(line, 0, RuleJson.class))
                .rootCause()
                .hasMessageContaining("wehn");
    }

    @ParameterizedTest
    @CsvSource({"aaa.first.default,UNSUPPORTED", "aten.add.Tensor_,UNRECORDED", "zzz.last.default,UNSUPPORTED"})
    void anAbsentOperatorIsNeverTaken(String name, Explanation.Support support) {
        assertThat(Explainer.on(BundledProfiles.get("onnx"), Operator.parse(name))
                        .support())
                .isEqualTo(support);
    }

    @ParameterizedTest
    @CsvSource({"ONNX@2.13,onnx@2.13", "onnx@2.13.1,onnx@2.13", "onnx@2.13+Opset23,onnx@2.13+opset23"})
    void readsIdsAsPeopleWriteThem(String typed, String id) {
        assertThat(BundledProfiles.get(typed).id()).isEqualTo(id);
    }

    @Test
    void aBareNameIsTheNewestVersion() {
        for (String name : BundledProfiles.names()) {
            String newest = BundledProfiles.versionsOf(name).stream()
                    .max(Comparator.comparing(id -> ModuleDescriptor.Version.parse(id.substring(name.length() + 1))))
                    .orElseThrow();
            assertThat(BundledProfiles.get(name).id()).isEqualTo(newest);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "onx,Did you mean 'onnx'?",
        "onnx@1.0,The recorded versions are onnx@",
        "onnx+opset5,opset18",
        "composite,There is no backend",
        "tensorrt+fp16,It has none",
    })
    void refusesAnUnknownId(String typed, String message) {
        assertThatThrownBy(() -> BundledProfiles.get(typed))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void xlaNeedsNoKernelForCompositesAndFallsBackForTheRest() {
        assertThat(Judged.by("xla", "lowered_away").verdict()).isEqualTo(Verdict.RUNS);
        assertThat(Judged.by("xla", "repeated_layers").findings())
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.reason()).isEqualTo("It has no kernel. That part falls back to the CPU."));
    }
}
