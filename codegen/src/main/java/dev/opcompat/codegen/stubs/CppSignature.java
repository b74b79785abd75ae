package dev.opcompat.codegen.stubs;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import dev.opcompat.internal.catalog.Schema.Argument;
import dev.opcompat.internal.catalog.Schema.Result;
import dev.opcompat.internal.catalog.SchemaType;
import dev.opcompat.internal.catalog.SchemaType.ListOf;
import dev.opcompat.internal.catalog.SchemaType.Maybe;
import java.util.List;
import java.util.StringJoiner;

/**
 * An operator's C++ signature in the dispatcher's convention. The dispatcher compares these types exactly.
 *
 * @param symbolic false to take {@code SymInt} arguments as plain integers
 */
record CppSignature(CatalogEntry entry, boolean symbolic) {
    /** The signature under which the operator is registered. */
    static CppSignature dispatched(CatalogEntry entry) {
        return new CppSignature(entry, true);
    }

    static boolean isSymbolic(Argument argument) {
        return argument.type().base().name().equals("SymInt");
    }

    /** The head of a function with this signature: {@code at::Tensor abs(const at::Tensor & self)}. */
    String declare(String name) {
        StringJoiner parameters = new StringJoiner(", ", "(", ")");
        for (Argument argument : entry.schema().arguments()) {
            parameters.add(parameterType(argument.type()) + " " + argument.name());
        }
        return returnType() + " " + name + parameters;
    }

    String returnType() {
        List<Result> results = entry.schema().results();
        if (results.size() < 2) {
            return results.isEmpty() ? "void" : resultType(results.get(0).type());
        }
        StringJoiner tuple = new StringJoiner(",", "::std::tuple<", ">");
        for (Result result : results) {
            tuple.add(resultType(result.type()));
        }
        return tuple.toString();
    }

    /** The expression that passes an argument of the dispatched signature on to a function with this one. */
    String pass(Argument argument) {
        String name = argument.name();
        if (symbolic || !isSymbolic(argument)) {
            return name;
        }
        if (argument.type() instanceof Maybe maybe) {
            String value = concrete(maybe.element(), name + ".value()");
            return name + ".has_value() ? ::std::make_optional(" + value + ") : ::std::nullopt";
        }
        return concrete(argument.type(), name);
    }

    private static String concrete(SchemaType type, String value) {
        return type instanceof ListOf
                ? "C10_AS_INTARRAYREF_SLOW(" + value + ")"
                : value + ".guard_int(__FILE__, __LINE__)";
    }

    String parameterType(SchemaType type) {
        if (type instanceof ListOf list) {
            return listType(list);
        }
        if (type instanceof Maybe maybe) {
            return optionalType(maybe.element());
        }
        if (type.is("Tensor")) {
            return isWrittenThrough(type) ? "at::Tensor &" : "const at::Tensor &";
        }
        return type.is("Scalar") ? "const at::Scalar &" : valueType(type, symbolic);
    }

    private String optionalType(SchemaType element) {
        if (element.is("Tensor") && isWrittenThrough(element)) {
            return "at::Tensor &";
        }
        if (element.is("Tensor") || element.is("Scalar")) {
            return "const ::std::optional<" + valueType(element, symbolic) + "> &";
        }
        String present = parameterType(element);
        return switch (present) {
            case "at::IntArrayRef" -> "at::OptionalIntArrayRef";
            case "c10::SymIntArrayRef" -> "at::OptionalSymIntArrayRef";
            default -> "::std::optional<" + present + ">";
        };
    }

    private String listType(ListOf list) {
        return switch (list.element().withAlias("").toString()) {
            case "int" -> "at::IntArrayRef";
            case "SymInt" -> symbolic ? "c10::SymIntArrayRef" : "at::IntArrayRef";
            case "bool" -> "::std::array<bool," + list.size().orElseThrow(() -> noCppType(list)) + ">";
            case "Scalar" -> "at::ArrayRef<at::Scalar>";
            case "Tensor" -> entry.isStructured() ? "const at::ITensorListRef &" : "at::TensorList";
            case "Tensor?" -> "const c10::List<::std::optional<at::Tensor>> &";
            case "Dimname" -> "at::DimnameList";
            default -> "at::ArrayRef<" + parameterType(list.element()) + ">";
        };
    }

    private String resultType(SchemaType type) {
        if (type instanceof ListOf list) {
            return "::std::vector<" + resultType(list.element().withAlias("")) + ">";
        }
        if (type instanceof Maybe maybe) {
            return "::std::optional<" + resultType(maybe.element()) + ">";
        }
        // A returned SymInt stays symbolic in a kernel that takes plain integers.
        return type.isMutable() ? parameterType(type) : valueType(type, true);
    }

    private boolean isWrittenThrough(SchemaType tensor) {
        return tensor.isMutable() && !entry.has(Trait.CONST_REF);
    }

    private String valueType(SchemaType type, boolean keepSymbolic) {
        String name = type.base().name();
        return switch (name) {
            case "int" -> "int64_t";
            case "float" -> "double";
            case "bool" -> "bool";
            case "str" -> "c10::string_view";
            case "SymInt" -> keepSymbolic ? "c10::SymInt" : "int64_t";
            case "SymBool" -> "c10::SymBool";
            case "Tensor",
                    "Scalar",
                    "ScalarType",
                    "Layout",
                    "Device",
                    "DeviceIndex",
                    "MemoryFormat",
                    "QScheme",
                    "Generator",
                    "Storage",
                    "Stream",
                    "DimVector",
                    "Dimname" -> "at::" + name;
            default -> throw noCppType(type);
        };
    }

    private OpcompatException noCppType(SchemaType type) {
        return new OpcompatException("the type '" + type + "' of '"
                + entry.schema().torchgenName() + "' has no C++ form in the dispatcher.");
    }
}
