package dev.opcompat.codegen.stubs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.codegen.Generated;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.Schema;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class StubsTest extends BackendWorkspace {
    private String registration(String yaml) {
        return backend(yaml).generate().files().get(REGISTRATION);
    }

    private static List<String> registered(String source) {
        return Pattern.compile("m\\.impl\\(\"(.*?)\"")
                .matcher(source)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void everyFileSaysWhoseSignaturesItHas() {
        assertThat(backend("supported: [abs]").generate().files().values())
                .hasSize(2)
                .allMatch(text -> text.contains("// The signatures are those of PyTorch 2.13.0.\n"));
    }

    @Test
    void namesAnOperatorThatIsListedWithSettings() {
        assertThatThrownBy(() ->
                        backend("supported: [{mul.out: {structured: true}}]").generate())
                .hasMessageContaining("Write 'mul.out' alone");
    }

    @Test
    void writesAHeaderAndAFileForEachKey() {
        Map<String, String> files = backend("class_name: Kernels\nsupported: [abs, mm.out]\nautograd: [selu]")
                .generate()
                .files();

        assertThat(files).containsOnlyKeys(HEADER, REGISTRATION, "RegisterAutogradPrivateUse1.cpp");
        assertThat(files.get(HEADER)).endsWith("""
                namespace acme {

                struct Kernels {
                  // abs for PrivateUse1
                  static at::Tensor abs(const at::Tensor & self);
                  // mm.out for PrivateUse1
                  static at::Tensor & mm_out(const at::Tensor & self, const at::Tensor & mat2, at::Tensor & out);
                  // selu for AutogradPrivateUse1
                  static at::Tensor selu(const at::Tensor & self);
                };

                } // namespace acme
                """);
        assertThat(files.get(REGISTRATION))
                .contains("#include \"PrivateUse1NativeFunctions.h\"", "return ::acme::Kernels::abs(self);");
        assertThat(files.get("RegisterAutogradPrivateUse1.cpp"))
                .contains("TORCH_LIBRARY_IMPL(aten, AutogradPrivateUse1, m) {\n  m.impl(\"selu\", &wrap_selu);\n}");
    }

    /** The expected declarations are torchgen 2.13's, chosen so that every C++ type occurs. */
    @ParameterizedTest
    @CsvFileSource(resources = "declarations.tsv", delimiter = '\t')
    void declaresKernelsAsTorchgenDoes(String operator, boolean symint, String declaration) {
        String yaml = "supported: [" + operator + "]\nsymint: [" + (symint ? operator : "") + "]";

        assertThat(backend(yaml).generate().files().get(HEADER)).contains(declaration);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            supported: [add.Tensor]                          | add.Tensor add.out add_.Tensor
            supported: [add.Tensor]\\nuse_out_as_primary: on | add.Tensor
            supported: [add.out, sin_]                       | add.out sin_
            supported: [bernoulli.p]                         | bernoulli.float_out bernoulli.p bernoulli_.float
            supported: [selu, selu]                          | selu
            full_codegen: [mm]\\nir_gen: [selu]              | mm mm.out
            """)
    void aFunctionalKernelAlsoServesItsVariants(String yaml, String operators) {
        assertThat(registered(registration(yaml.replace("\\n", "\n")))).containsExactly(operators.split(" "));
    }

    @Test
    void derivedWrappersCopyEveryResultBack() {
        assertThat(registration("supported: [abs, topk, eye, _foreach_neg, _native_batch_norm_legit_functional]"))
                .contains("""
                        at::Tensor & wrap_abs_(at::Tensor & self) {
                          auto functional_result = wrap_abs(self);
                          at::_copy_from(functional_result, self);
                          return self;
                        }
                        """)
                .contains("""
                          at::_copy_from_and_resize(::std::get<0>(functional_result), values);
                          at::_copy_from_and_resize(::std::get<1>(functional_result), indices);
                          return ::std::tuple<at::Tensor &,at::Tensor &>(values, indices);
                        """)
                .contains("wrap_eye(n, out.scalar_type(), out.layout(), out.device(), ::std::nullopt);")
                .contains("at::_copy_from(functional_result[tensor_index], self[tensor_index]);")
                .contains("""
                          at::_copy_from(::std::get<3>(functional_result), running_mean);
                          at::_copy_from(::std::get<4>(functional_result), running_var);
                          return ::std::tuple<at::Tensor,at::Tensor,at::Tensor>(::std::get<0>(functional_result), \
                        """);
    }

    @Test
    void everyFunctionalOperatorWorksWithoutItsVariants() {
        List<CatalogEntry> functional = Catalog.bundled().operators().stream()
                .filter(operator -> operator.namespace().equals("aten"))
                .map(operator -> Catalog.bundled().find(operator).orElseThrow())
                .filter(entry -> entry.schema().kind() == Schema.Kind.FUNCTIONAL
                        && !entry.group().isEmpty())
                .toList();
        List<String> names =
                functional.stream().map(entry -> entry.schema().torchgenName()).toList();

        assertThat(registered(registration("supported: " + names)))
                .hasSizeGreaterThan(2000)
                .isEqualTo(functional.stream()
                        .flatMap(entry -> entry.group().stream())
                        .map(Operator::torchgenName)
                        .sorted()
                        .toList());
    }

    @Test
    void plainKernelsGetConcreteSizes() {
        assertThat(registration("supported: [slice.Tensor, view, expand]\nsymint: [expand]"))
                .contains(
                        "view(self, C10_AS_INTARRAYREF_SLOW(size));",
                        "::std::make_optional(end.value().guard_int(__FILE__, __LINE__)) : ::std::nullopt, step.guard_int(",
                        "expand_symint(self, size, implicit);");
    }

    @Test
    void guardsAndChecksDevicesOnlyWhenAsked() {
        String operators = "supported: [mm.out, add.Tensor, view, empty.memory_format]";

        assertThat(registration(operators)).doesNotContain("device_guard", "common_device");
        assertThat(registration(operators + "\ndevice_guard: true"))
                .contains("""
                          ::std::optional<at::Device> common_device;
                          c10::impl::check_and_update_common_device(common_device, out, "aten::mm.out", "out");
                          c10::impl::check_and_update_common_device(common_device, self, "aten::mm.out", "self");
                          c10::impl::check_and_update_common_device(common_device, mat2, "aten::mm.out", "mat2");
                          const c10::OptionalDeviceGuard device_guard(at::device_of(self));
                        """)
                .contains("alpha) {\n  const c10::OptionalDeviceGuard device_guard(at::device_of(self));")
                .contains("size) {\n  return ::acme::PrivateUse1NativeFunctions::view(")
                .contains("{\n  const c10::DeviceGuard device_guard(c10::device_or_default(device));");
    }

    @Test
    void emptyListsGiveNoFilesButAutogradAloneDoes() {
        Generated<NeededKernels> placeholder = Stubs.of(
                        write("b.yaml", "backend: NPU\ncpp_namespace: a\nsupported:\nautograd:\n"))
                .generate();

        assertThat(placeholder.files()).isEmpty();
        assertThat(placeholder.warnings()).singleElement().asString().contains("'NPU' is not a dispatch key");
        assertThat(backend("autograd: [selu]").generate().files()).hasSize(3);
    }

    @Test
    void includesExtraHeaders() {
        Map<String, String> files = backend("extra_headers: ['#include <a.h>', acme/b.h]\nsupported: [abs]")
                .generate()
                .files();

        assertThat(files.get(HEADER)).contains("#include <a.h>\n#include \"acme/b.h\"\n");
    }

    @Test
    void reportsEveryMistakeWithItsLine() {
        assertThatThrownBy(backend("""
                        suported: []
                        device_guard: 1
                        supported:
                        - sigmiod
                        - 42
                        - add.Tensor
                        autograd:
                        - add.out
                        symint:
                        - add.Tensor
                        """)::generate)
                .isInstanceOf(OpcompatException.class)
                .hasMessageContainingAll(
                        "backend.yaml:3: unknown key 'suported'. Did you mean 'supported'?",
                        "backend.yaml:4: 'device_guard' must be true or false",
                        "backend.yaml:6: 'sigmiod' is not an operator of PyTorch 2.13.0. Did you mean 'sigmoid'",
                        "backend.yaml:7: '42' is not an operator",
                        "backend.yaml:10: 'add.out' is under 'autograd', but 'add.Tensor' is under 'supported' on line 8",
                        "backend.yaml:12: 'add.Tensor' is under 'symint', but has no SymInt argument");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cpp_namespace: a                                         | 'backend' is missing
            backend: XLA                                             | 'cpp_namespace' is missing
            backend: xla, cpp_namespace: a                           | not a dispatch key. Did you mean 'XLA'?
            backend: ../XLA, cpp_namespace: a                        | not a dispatch key
            backend: CPU, cpp_namespace: a                           | 'CPU' already has its kernels
            backend: Vulkan, cpp_namespace: a, autograd: [selu]      | 'AutogradVulkan' is not a dispatch key
            backend: XLA, cpp_namespace: 'a::b::c'                   | more than the two levels
            backend: XLA, cpp_namespace: 'a {} int b'                | is not a C++ namespace
            backend: XLA, cpp_namespace: a, class_name: class        | is not a C++ identifier
            backend: XLA, cpp_namespace: a, extra_headers: 'a.h" /*' | is not a header's name
            """)
    void refusesNamesThatCannotWork(String keys, String message) {
        assertThatThrownBy(Stubs.of(write("b.yaml", "{supported: [abs], " + keys + "}"))::generate)
                .hasMessageContainingAll("b.yaml:1: ", message);
    }

    @Test
    void warnsOfEntriesThatDoNotDoWhatTheySeem() {
        Stubs stubs = backend("device_guard: true\nsupported:\n- _copy_from\n- abs\n- abs\nsymint:\n- view\n- veiw");

        assertThat(String.join("\n", stubs.generate().warnings()))
                .hasLineCount(4)
                .contains(
                        ":5: under 'device_guard', '_copy_from' refuses tensors on two devices",
                        ":7: 'abs' is also listed on line 6",
                        ":9: 'view' has no effect under 'symint'",
                        ":10: 'veiw' is not an operator");
    }
}
