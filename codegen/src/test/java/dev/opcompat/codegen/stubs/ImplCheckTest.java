package dev.opcompat.codegen.stubs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImplCheckTest extends BackendWorkspace {
    private static final String ADD_SCALAR = "Tensor K::add(const Tensor& a, Scalar const& b, const c10::Scalar&) {}\n";
    private static final String ADD_TENSOR = "Tensor K::add(const Tensor& a, const Tensor& b, const Scalar& c) {}\n";

    private Stubs checked(String yaml, String source) {
        return backend("class_name: K\n" + yaml).withImplFiles(List.of(write("impl.cpp", source)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "at::Tensor K::abs (const at::Tensor& self) { return K::abs(self); }",
                "at::Tensor\n::acme::K::\n    abs(\n  const at::Tensor& self // (a\n)\n{}",
                "auto K::abs(const at::Tensor& self) noexcept(true) -> at::Tensor {}",
                "using Mine = acme::K;\nat::Tensor Mine::abs(const at::Tensor&) {}",
                "int n = 1'000; char c = '\"'; auto s = \"/*\";\nTensor K::abs(const Tensor& self) {}",
                "#ifdef FAST\nTensor K::abs(const Tensor& self) {}\n#else\nTensor K::abs(const Tensor& self) {}\n#endif",
                "#if 0\nit's off\n#else\nTensor K::abs(const Tensor& self) {}\n#endif"
            })
    void findsADefinitionHoweverItIsLaidOut(String source) {
        assertThat(checked("supported: [abs]", source).generate().warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// Tensor K::abs(const Tensor& self) {}",
                "// continued \\\nTensor K::abs(const Tensor& self) {}",
                "/*\nTensor K::abs(const Tensor& self) {}\n*/",
                "auto s = \"\\\" K::abs(self) {}\";",
                "auto s = R\"x(\n)\" K::abs(self) {}\n)x\";",
                "void f() { if (K::abs(self)) { for (auto t : acme::K::abs(self)) {} } K::abs(self)->g({}); }",
                "Tensor OtherK::abs(const Tensor& self) {}",
                "#if 0\n#ifdef A\n#endif\nTensor K::abs(const Tensor& self) {}\n#endif",
                "#define UNUSED \\\n Tensor K::abs(const Tensor& self) {}"
            })
    void isNotFooledByWhatOnlyLooksLikeOne(String source) {
        assertThatThrownBy(checked("supported: [abs]", source)::generate)
                .hasMessageContaining("backend.yaml:4: 'abs' has no kernel in ")
                .hasMessageEndingWith("Define:\n    at::Tensor K::abs(const at::Tensor & self)");
    }

    @Test
    void namesTheOverloadThatIsMissing() {
        String both = "supported: [add.Tensor, add.Scalar]";

        assertThatThrownBy(checked(both, ADD_SCALAR)::generate)
                .hasMessageContaining("'add.Tensor' has no kernel")
                .hasMessageNotContaining("add.Scalar");
        assertThatThrownBy(checked(both, ADD_TENSOR)::generate)
                .hasMessageContaining("'add.Scalar' has no kernel")
                .hasMessageNotContaining("add.Tensor");
    }

    @Test
    void namesTheOverloadThatIsOneTooMany() {
        assertThatThrownBy(checked("supported: [add.Tensor]", ADD_TENSOR + ADD_SCALAR)::generate)
                .hasMessageContaining("impl.cpp:2: this definition of 'add' is one too many")
                .hasMessageEndingWith("const at::Tensor & other, const at::Scalar & alpha)");
    }

    @Test
    void warnsOfAKernelThatNoOperatorDeclares() {
        assertThat(checked("supported: [add.Tensor]", ADD_TENSOR + "Tensor K::mm(Tensor a, Tensor b) {}")
                        .generate()
                        .warnings())
                .singleElement()
                .asString()
                .contains("impl.cpp:2: the kernel 'mm' belongs to no listed operator");
    }

    @Test
    void looksInSeveralFilesAndDoesNotAskForGeneratedKernels() {
        Stubs stubs = backend("class_name: K\nsupported: [add.Tensor, add.Scalar]\nfull_codegen: [abs]")
                .withImplFiles(List.of(write("a.cpp", ADD_TENSOR), write("b.cpp", ADD_SCALAR)));

        assertThat(stubs.generate().files().get(HEADER)).contains(" abs(");
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of(
                        "K::f", "(", ")", "{", "\"", "'", "\\", "\n", "/*", "//", "R\"", "#if 0", "#else", "#", "->",
                        ",")
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "7", tries = 2000)
    void brokenSourceDoesNotHideTheDefinitionsBeforeIt(@ForAll("fragments") String rest) {
        assertThat(KernelDefinition.findAll("K", ADD_TENSOR + rest, "impl.cpp")
                        .get(0)
                        .name())
                .isEqualTo("add");
    }
}
