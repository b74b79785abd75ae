package dev.opcompat.codegen.oplist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.codegen.Generated;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExecuTorchOplistTest {
    private static final Path FOLDER = Path.of("../analyzer-core/src/test/resources/executorch");
    private static final String YAML = "selected_operators.yaml";

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".pte"))
                    .sorted()
                    .toList();
        }
    }

    private static Oplist of(String... names) {
        return Oplist.of(Stream.of(names).map(Path::of).toList()).withBaseFolder(FOLDER);
    }

    private static List<String> operators(Oplist oplist) {
        return oplist.generate().summary().operators().stream()
                .map(SelectedOperators.Entry::name)
                .toList();
    }

    /** Each value with its path. ExecuTorch writes kernel keys in the order of a Python set, which varies. */
    private static Set<String> leaves(String path, YamlNode node) {
        Set<String> leaves = new TreeSet<>(Set.of(path));
        if (node instanceof YamlNode.Mapping mapping) {
            mapping.entries()
                    .forEach(entry ->
                            leaves.addAll(leaves(path + " " + entry.key().text(), entry.value())));
        } else if (node instanceof YamlNode.Sequence list) {
            list.items().forEach(item -> leaves.addAll(leaves(path + " -", item)));
        } else if (node instanceof YamlNode.Scalar scalar) {
            leaves.add(path + " " + scalar.text());
        }
        return leaves;
    }

    private static Set<String> leaves(Oplist oplist) {
        return leaves("", Yaml.parse(oplist.generate().files().get(YAML), YAML));
    }

    @ParameterizedTest
    @MethodSource("files")
    void equalsExecuTorchsOwnList(Path file) {
        Oplist oplist = Oplist.of(List.of(file.getFileName())).withBaseFolder(file.getParent());

        assertThat(oplist.generate().files()).containsOnlyKeys(YAML);
        assertThat(leaves(oplist))
                .isEqualTo(leaves("", Yaml.read(Path.of(file.toString().replace(".pte", ".selected.yaml")))));
    }

    @Test
    void severalFilesGiveTheirUnion() {
        Set<String> union = leaves(of("1.6/portable.pte"));
        union.addAll(leaves(of("1.6/methods.pte")));

        assertThat(leaves(of("1.6/methods.pte", "1.6/portable.pte"))).isEqualTo(union);
    }

    @ParameterizedTest
    @CsvSource({"executorch@1.6, 1.6/portable.pte", "executorch-xnnpack@1.6, 1.6/delegated.pte"})
    void aForecastHasWhatTheRealFileNeedsAndIsLabelled(String backend, String real) {
        Oplist forecast = of("classifier.pt2").withBackend(backend);
        List<String> needed = new ArrayList<>(operators(of(real)));
        needed.removeIf(name -> name.startsWith("executorch_prim::") || name.startsWith("aten::sym_"));
        Generated<SelectedOperators> generated = forecast.generate();

        assertThat(operators(forecast)).containsAll(needed).hasSizeLessThanOrEqualTo(needed.size() + 4);
        assertThat(generated.files().get(YAML)).contains("# An estimate", "  aten::argmax.out:\n  - default\n");
        assertThat(generated.warnings()).singleElement().asString().contains("an estimate for " + backend);
    }

    @Test
    void aProgramBesideAPteIsForecastTooAndItsBlockersAreTold() {
        Generated<SelectedOperators> generated =
                of("sort.pt2", "1.6/portable.pte").generate();

        assertThat(generated.files().get(YAML)).contains("aten::sort.values").doesNotContain("aten::sort:");
        assertThat(generated.warnings()).anyMatch(warning -> warning.contains("aten.sort.default may fail"));
    }

    @Test
    void refusesADamagedFileAndABackendWithNoRuntime(@TempDir Path folder) throws IOException {
        Path damaged = Files.writeString(folder.resolve("model.pte"), "....ET12");

        assertThatThrownBy(() -> Oplist.of(List.of(damaged)).generate())
                .hasMessageContaining("model.pte: this .pte file is damaged");
        assertThatThrownBy(() -> of("sort.pt2").withBackend("onnx").generate()).hasMessageContaining("has no runtime");
    }
}
