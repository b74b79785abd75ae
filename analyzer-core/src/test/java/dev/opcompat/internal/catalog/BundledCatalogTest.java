package dev.opcompat.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class BundledCatalogTest {
    private final BundledCatalog catalog = Catalog.bundled();

    private CatalogEntry entry(String name) {
        return catalog.find(Operator.parse(name)).orElseThrow();
    }

    @Test
    void everyOperatorIsFoundAndPrintsBackItsSchema() throws IOException {
        List<String> schemas;
        try (InputStream in = Catalog.class.getResourceAsStream("operators.tsv")) {
            schemas = new String(in.readAllBytes(), StandardCharsets.US_ASCII)
                    .lines()
                    .filter(line -> !line.startsWith("@"))
                    .map(line -> line.substring(0, line.indexOf('\t')))
                    .toList();
        }

        assertThat(schemas).hasSizeGreaterThan(3000);
        assertThat(catalog.operators().stream()
                        .map(operator ->
                                catalog.find(operator).orElseThrow().schema().toString()))
                .isEqualTo(schemas);
    }

    @Test
    void findsNothingForOtherNames() {
        for (String name : List.of("aten.add", "aten.ad.Tensor", "A.a", "zzz.z", "operator.add", "higher_order.cond")) {
            assertThat(catalog.find(Operator.parse(name))).as(name).isEmpty();
        }
    }

    @Test
    void holdsWhatPyTorchDeclares() {
        CatalogEntry add = entry("aten.add.Tensor");

        assertThat(add.tags()).contains("core", "pointwise");
        assertThat(add.variants()).containsExactly("function", "method");
        assertThat(add.traits()).containsExactly(Trait.DELEGATES, Trait.NO_DEVICE_CHECK);
        assertThat(add.group()).map(Operator::torchgenName).containsExactly("add.Tensor", "add.out", "add_.Tensor");
        assertThat(entry("aten.linear").isCompositeImplicit()).isTrue();
        assertThat(entry("aten.clone").isCompositeExplicit()).isTrue();
        assertThat(entry("aten.relu.out").tags()).contains("generated");
        assertThat(entry("aten.empty.memory_format").schema().tensorOptions()).hasSize(4);
        assertThat(catalog.dispatchKeys()).contains("XLA", "AutogradPrivateUse1");
        assertThat(catalog.inTreeKeys()).contains("CPU").doesNotContain("XLA");
    }

    @Test
    void listsTheOperatorSets() {
        assertThat(catalog.members(OperatorSet.ATEN)).hasSize(193).contains(Operator.aten("relu"));
        assertThat(catalog.members(OperatorSet.PRIMS))
                .contains(Operator.parse("prims.abs"))
                .doesNotContain(Operator.parse("prims.full"));
        assertThat(catalog.members(OperatorSet.PYTHON)).hasSize(39).contains(Operator.GETITEM);
    }
}
