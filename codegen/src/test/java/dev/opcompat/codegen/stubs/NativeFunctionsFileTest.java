package dev.opcompat.codegen.stubs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.Operator;
import dev.opcompat.codegen.Generated;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NativeFunctionsFileTest extends BackendWorkspace {
    private static final String FUNCTIONS = """
            - func: squash_(Tensor(a!) self, Dimname dim) -> Tensor(a!)
              tags: pointwise
              device_check: NoCheck
              dispatch:
                CPU, XLA: squash_
              autogen: squash, squash.out
            - func: blend(Tensor[] parts) -> Tensor
              structured_delegate: blend.out
              added_later: true
            - func: blend.out(Tensor[] parts, *, Tensor(a!) out) -> Tensor(a!)
              structured: True
            """;

    @Test
    void generatesForTheUsersOwnOperators() {
        Generated<NeededKernels> generated = backend("supported: [squash, blend]")
                .withNativeFunctions(write("functions.yaml", FUNCTIONS), null)
                .generate();

        assertThat(generated.files().get(HEADER))
                .contains("at::Tensor squash(const at::Tensor & self, at::Dimname dim);")
                .contains("at::Tensor blend(const at::ITensorListRef & parts);");
        assertThat(generated.files().get(HEADER))
                .contains("those of the native_functions.yaml that was given")
                .doesNotContain("2.13");
        assertThat(generated.files().get(REGISTRATION)).contains("\"squash_\"", "\"squash.out\"", "\"blend.out\"");
        assertThat(generated.warnings()).singleElement().asString().contains("functions.yaml:9: unknown key");
    }

    @Test
    void theFileAloneSaysWhichOperatorsAndKernelsExist() {
        Stubs stubs = Stubs.of(write("b.yaml", "backend: XLA\ncpp_namespace: a\nsupported: [abs]"))
                .withNativeFunctions(write("functions.yaml", FUNCTIONS), null);

        assertThatThrownBy(stubs::generate)
                .hasMessageContainingAll(
                        "'XLA' already has its kernels", "'abs' is not an operator of", "functions.yaml");
    }

    @Test
    void reportsEveryMistakeWithItsLine() {
        write("tags.yaml", "- tag: pointwise\n  desc: Works on each element.");
        Path functions = write("functions.yaml", """
                - func: a(Tensor self -> Tensor
                - func: b(Widget w) -> Tensor
                - func: c(Tensor self) -> Tensor
                  tags: [pointwize]
                - func: c(Tensor self) -> Tensor
                - func: c.again(Tensor self) -> Tensor
                - variants: method
                """);

        assertThatThrownBy(backend("").withNativeFunctions(functions, null)::generate)
                .hasMessageContainingAll(
                        "functions.yaml:1: 'a(Tensor self -> Tensor' is not an operator schema",
                        "functions.yaml:2: the type 'Widget' of 'b' has no C++ form",
                        "functions.yaml:4: the tag 'pointwize' is not in",
                        "functions.yaml:5: 'c' is already declared on line 3",
                        "functions.yaml:6: 'c.again' has the same arguments and results",
                        "functions.yaml:7: 'func' is missing");
    }

    /** The bundled catalog has torchgen's own answers for every group and generated operator. */
    @Test
    void groupsAndDerivesSchemasAsTorchgenDoes() {
        Map<String, List<Operator>> groups = new HashMap<>();
        int generated = 0;
        for (Operator operator : Catalog.bundled().operators()) {
            CatalogEntry entry = Catalog.bundled().find(operator).orElseThrow();
            List<Operator> group =
                    groups.computeIfAbsent(VariantSchemas.operation(entry.schema()), key -> entry.group());
            assertThat(group).as(operator.toString()).isEqualTo(entry.group());
            if (operator.namespace().equals("aten") && entry.tags().contains("generated")) {
                Schema base = Catalog.bundled()
                        .find(group.get(group.size() > 2 ? group.size() - 1 : 0))
                        .orElseThrow()
                        .schema();
                boolean out = entry.schema().kind() == Schema.Kind.OUT;
                assertThat(out ? VariantSchemas.out(base) : VariantSchemas.functional(base))
                        .isEqualTo(entry.schema());
                generated++;
            }
        }
        assertThat(generated).isEqualTo(517);
        assertThat(groups.values().stream().filter(group -> !group.isEmpty())).doesNotHaveDuplicates();
    }
}
