package dev.opcompat.internal.torchgen;

import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.util.List;
import java.util.Optional;

/**
 * The YAML file in which an out-of-tree backend lists its kernels for torchgen, as written: keys and types are checked,
 * names are not. {@link BackendOperators} looks the operators up.
 *
 * @param backend the dispatch key, such as {@code XLA}; empty only if a problem was reported
 * @param cppNamespace empty only if a problem was reported
 * @param useOutAsPrimary if false, each listed functional operator also serves its out and in-place variants
 * @param supported operators with a hand-written kernel for the backend key
 * @param fullCodegen operators whose kernel for the backend key comes from the lazy-tensor generator
 * @param autograd operators with a kernel for the backend's autograd key
 * @param symint operators whose kernel takes symbolic sizes
 */
public record BackendFile(
        Optional<Scalar> backend,
        Optional<Scalar> cppNamespace,
        Optional<Scalar> className,
        List<Scalar> extraHeaders,
        boolean useOutAsPrimary,
        boolean deviceGuard,
        List<Scalar> supported,
        List<Scalar> fullCodegen,
        List<Scalar> autograd,
        List<Scalar> symint) {

    /** The last two belong to the lazy-tensor generator, and register nothing. */
    private static final List<String> KEYS = List.of(
            "backend",
            "cpp_namespace",
            "class_name",
            "extra_headers",
            "use_out_as_primary",
            "device_guard",
            "supported",
            "full_codegen",
            "autograd",
            "symint",
            "ir_gen",
            "non_native");

    /** Whether a document is meant as a backend file, to tell it from other kinds of YAML. */
    public static boolean resembles(YamlNode document) {
        return document instanceof YamlNode.Mapping mapping && mapping.keys().contains("cpp_namespace");
    }

    /** Reads what can be read, and adds the rest to the problems. */
    public static BackendFile from(YamlNode document, Problems problems) {
        Fields fields = Fields.of(document, "a backend file", problems).allowOnly(KEYS);
        return new BackendFile(
                fields.requiredText("backend"),
                fields.requiredText("cpp_namespace"),
                fields.text("class_name"),
                fields.textOrTexts("extra_headers"),
                fields.flag("use_out_as_primary", false),
                fields.flag("device_guard", false),
                fields.texts("supported"),
                fields.texts("full_codegen"),
                fields.texts("autograd"),
                fields.texts("symint"));
    }
}
