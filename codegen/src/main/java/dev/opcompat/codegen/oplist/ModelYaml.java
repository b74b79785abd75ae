package dev.opcompat.codegen.oplist;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.codegen.internal.Cpp;
import dev.opcompat.codegen.oplist.Selection.Use;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Entry;
import dev.opcompat.internal.yaml.YamlNode.Kind;
import dev.opcompat.internal.yaml.YamlNode.Mapping;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a model's operator list: the format of {@code selected_operators.yaml}, or that of PyTorch's model tracer. */
final class ModelYaml {
    private static final List<String> KEYS = List.of(
            "operators",
            "include_all_operators",
            "include_all_non_op_selectives",
            "debug_info",
            "kernel_metadata",
            "et_kernel_metadata",
            "custom_classes",
            "build_features",
            "root_operators",
            "traced_operators",
            "train",
            "model");
    private static final List<String> OPERATOR_KEYS =
            List.of("name", "is_root_operator", "is_used_for_training", "include_all_overloads", "debug_info");
    /** The enumerators of {@code at::ScalarType} in PyTorch 2.13. */
    private static final Set<String> DTYPES = Set.of("""
            Bool Byte Char Short Int Long UInt16 UInt32 UInt64 Half BFloat16 Float Double ComplexHalf ComplexFloat \
            ComplexDouble QInt8 QUInt8 QInt32 QUInt4x2 QUInt2x4 Bits1x8 Bits2x4 Bits4x2 Bits8 Bits16 Float8_e5m2 \
            Float8_e4m3fn Float8_e5m2fnuz Float8_e4m3fnuz Float8_e8m0fnu Float4_e2m1fn_x2 UInt1 UInt2 UInt3 UInt4 \
            UInt5 UInt6 UInt7 Int1 Int2 Int3 Int4 Int5 Int6 Int7""".split(" "));

    private final String model;
    private final Problems errors;
    private final Problems warnings;
    private final Selection selection = new Selection();

    private ModelYaml(String model, Problems errors, Problems warnings) {
        this.model = model;
        this.errors = errors;
        this.warnings = warnings;
    }

    static Selection read(Path file, String model, Problems errors, Problems warnings) {
        Fields fields = Fields.of(Yaml.read(file), "an operator list", errors).allowOnly(KEYS);
        return new ModelYaml(model, errors, warnings).read(fields);
    }

    private Selection read(Fields file) {
        for (Entry entry : file.mapping("operators").entries()) {
            addOperator(entry);
        }
        addKernelDtypes(file.mapping("kernel_metadata"));
        Fields kernelKeys = file.mapping("et_kernel_metadata");
        for (Entry entry : kernelKeys.entries()) {
            String operator = entry.key().text();
            selection.addKernelKeys(
                    operator,
                    kernelKeys.texts(operator).stream().map(Scalar::text).toList());
        }
        for (Scalar name : names(file, "custom_classes")) {
            selection.customClasses.add(macroName(name, "custom class"));
        }
        for (Scalar name : names(file, "build_features")) {
            selection.buildFeatures.add(macroName(name, "build feature"));
        }
        selection.debugInfo = debugInfo(file);
        selection.modelHashes.addAll(ModelHashes.of(file, warnings));
        selection.allOperators = file.flag("include_all_operators", false);
        boolean tracerFormat = file.has("root_operators") || file.has("traced_operators");
        // A list of operators alone says nothing of dtypes. Keeping none would give a runtime that cannot compute.
        selection.allNonOperators =
                file.flag("include_all_non_op_selectives", tracerFormat && !file.has("kernel_metadata"));
        if (tracerFormat) {
            addTracedOperators(file);
        }
        return selection;
    }

    private void addOperator(Entry entry) {
        String name = operatorName(entry.key());
        Location at = entry.key().location();
        if (!(entry.value() instanceof Mapping)) {
            errors.add(
                    at,
                    "the operator " + quote(name) + " must be a mapping of its flags, or {} for the defaults,"
                            + " but is " + entry.value().describe() + ".");
            return;
        }
        Fields fields = Fields.of(entry.value(), name, errors).allowOnly(OPERATOR_KEYS);
        Optional<Scalar> repeated = fields.text("name");
        if (repeated.isPresent() && !repeated.get().text().equals(name)) {
            errors.add(
                    repeated.get().location(),
                    "the name " + quote(repeated.get().text()) + " differs from the operator's key " + quote(name)
                            + ".");
        }
        selection.add(
                name,
                new Use(
                        fields.flag("is_root_operator", true),
                        fields.flag("is_used_for_training", true),
                        fields.flag("include_all_overloads", true) ? Optional.of(at) : Optional.empty(),
                        debugInfo(fields),
                        List.of(model)));
    }

    private void addTracedOperators(Fields file) {
        boolean training = file.flag("train", false);
        for (Scalar name : names(file, "root_operators")) {
            selection.add(operatorName(name), Use.byModel(model, true, training));
        }
        for (Scalar name : names(file, "traced_operators")) {
            selection.add(operatorName(name), Use.byModel(model, false, training));
        }
        if (!file.has("traced_operators")) {
            selection.caveats.add(Selection.ROOTS_ONLY);
        }
    }

    private void addKernelDtypes(Fields tags) {
        for (Entry entry : tags.entries()) {
            List<String> dtypes = new ArrayList<>();
            for (Scalar dtype : tags.texts(entry.key().text())) {
                dtypes.add(dtype.text());
                if (!DTYPES.contains(dtype.text())) {
                    // A newer PyTorch may know more dtypes, so only what cannot be one is an error.
                    Problems problems = Cpp.isIdentifier(dtype.text()) ? warnings : errors;
                    problems.add(
                            dtype.location(),
                            quote(dtype.text()) + " is not a dtype of at::ScalarType."
                                    + Suggestions.didYouMean(dtype.text(), DTYPES));
                }
            }
            selection.addKernelDtypes(entry.key().text(), dtypes);
        }
    }

    /** A list of names, or a mapping from names to something else, as in PyTorch's tables of call counts. */
    private static List<Scalar> names(Fields fields, String key) {
        return fields.node(key).orElse(null) instanceof Mapping mapping
                ? mapping.entries().stream().map(Entry::key).toList()
                : fields.texts(key);
    }

    private String operatorName(Scalar name) {
        if (!name.text().contains("::") && Cpp.fitsMacroList(name.text())) {
            warnings.add(
                    name.location(),
                    quote(name.text())
                            + " selects nothing, as it has no namespace. Write operators like aten::add.Tensor.");
        }
        return macroName(name, "operator");
    }

    private String macroName(Scalar name, String kind) {
        if (!Cpp.fitsMacroList(name.text())) {
            errors.add(
                    name.location(),
                    quote(name.text()) + " cannot be the name of a selected " + kind
                            + ": it goes into a C++ macro, so it may have only letters, digits and _ : . - + < >.");
        }
        return name.text();
    }

    private Optional<List<String>> debugInfo(Fields fields) {
        if (!fields.has("debug_info")) {
            return Optional.empty();
        }
        List<String> notes = new ArrayList<>();
        for (YamlNode item : fields.list("debug_info")) {
            if (item instanceof Scalar note) {
                notes.add(asPythonPrints(note));
            } else {
                errors.add(
                        item.location(),
                        "each item of 'debug_info' must be text, but this is " + item.describe()
                                + ". Put it in quotes.");
            }
        }
        return Optional.of(notes);
    }

    // ExecuTorch writes a null note for a model without a name, and PyTorch's merge turns that into "None".
    private static String asPythonPrints(Scalar note) {
        if (note.kind() == Kind.BOOLEAN) {
            return note.isTrue() ? "True" : "False";
        }
        return note.isNull() ? "None" : note.text();
    }
}
