package dev.opcompat.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Judged;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
            assertThat(files.map(file -> file.getFileName().toString())
                            .filter(name -> name.endsWith(".json") && !name.startsWith("composite@"))
                            .map(name -> name.replace(".json", "")))
                    .containsExactlyInAnyOrderElementsOf(ids());
        }
    }

    @ParameterizedTest
    @MethodSource("ids")
    void everyRuleIsFoundAndWellFormed(String id) {
        Profile profile = BundledProfiles.get(id);

        assertThat(profile.operators()).hasSizeGreaterThan(2000).isSorted();
        for (Operator operator : profile.operators()) {
            Rule rule = profile.rule(operator);
            assertThat(rule.failures()).noneMatch(failure -> failure.reason().contains("does not have it"));
            assertThat(profile.deciding(rule).like()).as("%s", operator).isNull();
            assertThat(rule.lowerings().get(rule.lowerings().size() - 1).when().isAlways())
                    .isTrue();
            rule.lowerings().forEach(BundledProfilesTest::assertStepsReadOnlyEarlierOnes);
        }
    }

    private static void assertStepsReadOnlyEarlierOnes(Lowering lowering) {
        for (int index = 0; index < lowering.steps().size(); index++) {
            for (Lowering.Source input : lowering.steps().get(index).inputs()) {
                if (input instanceof Lowering.FromStep earlier) {
                    assertThat(earlier.index()).isLessThan(index);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"aaa.first.default", "aten.add.Tensor_", "zzz.last.default"})
    void anAbsentOperatorIsNeverTaken(String name) {
        Rule rule = BundledProfiles.get("onnx").rule(Operator.parse(name));

        assertThat(rule.converter()).isNull();
        assertThat(rule.failures().stream().anyMatch(failure -> failure.kind() == FindingKind.UNRECORDED))
                .isEqualTo(name.startsWith("aten"));
    }

    @ParameterizedTest
    @CsvSource({"ONNX@2.13,onnx@2.13", "onnx@2.13.1,onnx@2.13", "onnx@2.13+Opset23,onnx@2.13+opset23"})
    void readsIdsAsPeopleWriteThem(String typed, String id) {
        assertThat(BundledProfiles.get(typed).id()).isEqualTo(id);
    }

    @Test
    void aBareNameIsTheNewestVersion() {
        for (String name : BundledProfiles.names()) {
            Runtime.Version newest = BundledProfiles.versionsOf(name).stream()
                    .map(id -> Runtime.Version.parse(id.substring(name.length() + 1) + ".1"))
                    .max(Runtime.Version::compareTo)
                    .orElseThrow();
            assertThat(BundledProfiles.get(name).id() + ".1").isEqualTo(name + "@" + newest);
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
