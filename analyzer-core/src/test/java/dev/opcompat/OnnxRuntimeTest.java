package dev.opcompat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.Finding;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnnxRuntimeTest {
    private static final Path FILES = Path.of("src/test/resources/onnx");
    private static final Path SPOTTER = Path.of("../examples/src/baseline/keyword_spotter.pt2");
    private static final JsonMapper JSON = new JsonMapper();

    @TempDir
    Path folder;

    @Test
    void agreesWithRealSessionsAndWithTheOnnxPackage() throws IOException {
        JsonNode expected = JSON.readTree(FILES.resolve("expected.json").toFile());
        Report report = on(BundledProfiles.versionsOf("onnxruntime").toArray(String[]::new))
                .inspect(List.of(FILES));
        assertThat(report.programs()).hasSize(expected.size());
        for (ProgramReport model : report.programs()) {
            JsonNode real = expected.get(model.name());
            assertThat(JSON.readTree(
                            JSON.writeValueAsString(model.weights().parameters().elements())))
                    .isEqualTo(real.get("parameters"));
            assertThat(JSON.readTree(JSON.writeValueAsString(model.graph().operators())))
                    .isEqualTo(real.get("operators"));
            for (Assessment each : model.backends()) {
                String version = each.backend().substring(each.backend().indexOf('@') + 1);
                assertThat(each.verdict().id())
                        .as("%s on %s", model.name(), version)
                        .isEqualTo(real.get("verdicts").get(version).asText());
            }
        }
    }

    @Test
    void namesTheOperatorAndTheDtype() {
        assertThat(finding("onnxruntime", FILES.resolve("float64_conv.onnx")).reason())
                .contains("no CPU kernel", "Here it is float64");
        assertThat(finding("onnxruntime", FILES.resolve("float64_gelu.onnx")).reason())
                .contains("its function needs Erf");
        assertThat(finding("onnxruntime", FILES.resolve("misdeclared.onnx")).reason())
                .contains("y as float16, and it is float32");
    }

    @Test
    void followsAProgramThroughTheExporterToTheUsersLine() {
        Path program = FILES.resolveSibling("onnxruntime/float64_conv.pt2");
        Assessment export = assess("onnx", program);
        assertThat(export.verdict()).isEqualTo(Verdict.RUNS);
        assertThat(export.scope()).contains("export only");
        Finding finding = finding("onnxruntime", program);
        assertThat(finding.id()).isEqualTo("no-kernel:aten.conv1d.default");
        assertThat(finding.causedBy()).containsExactly(Operator.parse("onnx.Conv"));
        assertThat(finding.reason()).contains("float64");
        assertThat(finding.occurrences().get(0).source()).isNotNull();
        assertThat(finding.advice()).noneMatch(advice -> advice.contains("onnx@"));
    }

    @Test
    void saysWhatWouldDoForAVersionThatIsTooNew() {
        Finding opset = finding("onnxruntime@1.17", FILES.resolve("opset_22.onnx"));
        assertThat(opset.id()).isEqualTo("version-too-new:builtins.opset_import");
        assertThat(opset.advice()).contains("Export it for opset 20 or lower.", "Upgrade: onnxruntime@1.22 takes it.");
        assertThat(finding("onnxruntime@1.17", SPOTTER).reason()).startsWith("The exporter writes IR version 10");
        assertThat(finding("onnxruntime@1.20+opset23", SPOTTER).reason()).contains("opset 23", "21 at most");
        assertThat(assess("onnxruntime@1.20", SPOTTER).verdict()).isEqualTo(Verdict.RUNS);
    }

    @Test
    void saysWhichCallStopsAConversionToAnOlderOpset() {
        Path program = FILES.resolveSibling("onnxruntime/layer_norm.pt2");
        assertThat(assess("onnx@2.16+opset17", program).verdict()).isEqualTo(Verdict.RUNS);
        Finding finding = finding("onnx@2.16+opset16", program);
        assertThat(finding.id()).isEqualTo("conversion-fails:aten.layer_norm.default");
        assertThat(finding.reason()).contains("LayerNormalization", "stays at opset 18");
    }

    @Test
    void takesTheNearestOlderVersion() {
        Report report = on("onnxruntime@1.31.1").inspect(List.of(SPOTTER));
        assertThat(report.programs().get(0).backends().get(0).backend()).isEqualTo("onnxruntime@1.29");
        assertThat(report.notes()).singleElement().asString().contains("onnxruntime@1.31 is not recorded");
        assertThat(on("onnxruntime+opset18")
                        .withVersion("onnxruntime", "1.20.1")
                        .backends()
                        .get(0)
                        .id())
                .isEqualTo("onnxruntime@1.20+opset18");
        for (String lacking : List.of("onnxruntime@1.9", "onnx@2.15")) {
            assertThatThrownBy(() -> on(lacking).backends()).hasMessageContaining("There is no profile");
        }
    }

    @Test
    void findsExternalDataThatIsMissingOrShort() throws IOException {
        Path model = Files.copy(FILES.resolve("external.onnx"), folder.resolve("external.onnx"));
        assertThat(finding("onnxruntime", model).reason())
                .isEqualTo("It keeps weights in external.data, which is missing.");
        Files.write(folder.resolve("external.data"), new byte[10]);
        assertThat(finding("onnxruntime", model).reason()).contains("has 10 bytes where 256 are needed");
    }

    @Test
    void takesAUsersCustomOperatorsAndBans() throws IOException {
        String profile = Files.writeString(folder.resolve("service.yaml"), """
                extends: onnxruntime@1.32
                supported: [onnx.com.acme.SoftClip]
                forbidden: [onnx.Erf]
                """).toString();
        assertThat(assess(profile, FILES.resolve("custom.onnx")).verdict()).isEqualTo(Verdict.RUNS);
        assertThat(finding(profile, FILES.resolve("custom_untyped.onnx")).id()).isEqualTo("unrecorded:onnx.Relu");
        assertThat(finding(profile, FILES.resolve("branches.onnx")).id()).isEqualTo("forbidden:onnx.Erf");
    }

    @Test
    void passesOverAFileInAFolderUnlessAChosenBackendJudgesIt() throws IOException {
        Path models = Files.createDirectory(folder.resolve("models"));
        Files.copy(SPOTTER, models.resolve("spotter.pt2"));
        Files.copy(FILES.resolve("float64_conv.onnx"), models.resolve("spotter.onnx"));
        Files.writeString(models.resolve("broken.onnx"), "version https://git-lfs.github.com/spec/v1");
        Report byDefault = on().inspect(List.of(models));
        assertThat(byDefault.problems()).isEmpty();
        assertThat(byDefault.programs()).map(ProgramReport::name).containsExactly("spotter.onnx", "spotter");
        Path baseline = folder.resolve("baseline");
        on().snapshot(byDefault, baseline);

        CheckResult result =
                on("onnx").review(folder).check(on("onnx").inspect(List.of(models)), baseline, Policy.DEFAULTS);
        assertThat(result.passed()).isTrue();
        assertThat(result.items()).isEmpty();
        assertThat(result.notes())
                .filteredOn(note -> note.contains(".onnx was passed over"))
                .hasSize(2);
        assertThat(on("onnxruntime").inspect(List.of(models)).problems()).hasSize(1);
        assertThat(on("onnx").inspect(List.of(models.resolve("spotter.onnx"))).problems())
                .hasSize(1);
        assertThat(on().dryRun(List.of(models)).problems()).isEmpty();
    }

    @Test
    void comparesASnapshotWithALaterFile() {
        Opcompat opcompat = on("onnxruntime");
        Path snapshot = folder.resolve("before.yaml");
        opcompat.snapshot(opcompat.inspect(List.of(FILES.resolve("contrib.onnx"))), snapshot);
        ProgramDiff diff = opcompat.review(folder)
                .diff(snapshot, FILES.resolve("float64_gelu.onnx"))
                .pairs()
                .get(0);
        assertThat(diff.before().operators())
                .isEqualTo(Map.of(Operator.parse("onnx.com.microsoft.Gelu"), 1, Operator.parse("onnx.Relu"), 1));
        assertThat(diff.onlyInAfter()).containsExactly(Operator.parse("onnx.Gelu"));
        Report later = opcompat.inspect(List.of(FILES.resolve("float64_gelu.onnx")));
        assertThat(opcompat.review(folder)
                        .check(later, snapshot, Policy.DEFAULTS)
                        .items(CheckResult.Status.FAILED))
                .map(CheckResult.Item::id)
                .contains("no-kernel:onnx.Gelu", "input-changed:x");
    }

    private static Finding finding(String backend, Path file) {
        List<Finding> findings = assess(backend, file).findings();
        assertThat(findings).hasSize(1);
        return findings.get(0);
    }

    private static Assessment assess(String backend, Path file) {
        return on(backend).inspect(List.of(file)).programs().get(0).backends().get(0);
    }

    private static Opcompat on(String... backends) {
        return Opcompat.create().withBackends(List.of(backends));
    }
}
