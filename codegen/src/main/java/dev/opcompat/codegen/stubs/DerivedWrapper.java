package dev.opcompat.codegen.stubs;

import dev.opcompat.codegen.stubs.Backend.Derived;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.catalog.Schema.Argument;
import dev.opcompat.internal.catalog.Schema.Result;
import dev.opcompat.internal.catalog.SchemaType.ListOf;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** The body of a variant that has no kernel: call the functional variant, and copy each result to where it belongs. */
final class DerivedWrapper {
    private static final String COMPUTED = "functional_result";

    private final Schema variant;
    private final Schema functional;
    private final List<String> statements = new ArrayList<>();
    private int resultsTaken;

    private DerivedWrapper(Derived derived) {
        this.variant = derived.entry().schema();
        this.functional = derived.functional().schema();
    }

    static List<String> statements(Derived derived, String functionalWrapper) {
        return new DerivedWrapper(derived)
                .write(
                        functionalWrapper,
                        CppSignature.dispatched(derived.entry()).returnType());
    }

    /** The operator that copies a result into this argument. The backend must have a kernel for it. */
    static String copyOperator(Argument target) {
        return target.isOut() ? "_copy_from_and_resize" : "_copy_from";
    }

    private List<String> write(String functionalWrapper, String returnType) {
        statements.add("auto " + COMPUTED + " = " + functionalWrapper + functionalArguments() + ";");
        List<String> returned = new ArrayList<>();
        for (Result result : variant.results()) {
            Optional<Argument> target = ResultSlots.argumentReturnedAs(result, variant);
            if (target.isPresent()) {
                copyNextResultTo(target.get());
            }
            returned.add(target.isPresent() ? target.get().name() : nextResult());
        }
        for (Argument target : ResultSlots.writtenButNotReturned(variant)) {
            copyNextResultTo(target);
        }
        if (returned.size() == 1) {
            statements.add("return " + returned.get(0) + ";");
        } else if (returned.size() > 1) {
            statements.add("return " + returnType + "(" + String.join(", ", returned) + ");");
        }
        return statements;
    }

    private String functionalArguments() {
        List<String> options = new ArrayList<>();
        for (Argument option : functional.tensorOptions()) {
            options.add(option.name());
        }
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        for (Argument argument : functional.arguments()) {
            arguments.add(options.contains(argument.name()) ? tensorOption(argument.name()) : argument.name());
        }
        return arguments.toString();
    }

    /** Only the functional form of a factory takes these; the others make a tensor like the one that they write. */
    private String tensorOption(String name) {
        for (Argument argument : variant.arguments()) {
            if (argument.type().is("Tensor") && argument.type().isMutable() && !name.equals("pin_memory")) {
                return argument.name() + "." + (name.equals("dtype") ? "scalar_type" : name) + "()";
            }
        }
        return "::std::nullopt";
    }

    private String nextResult() {
        return functional.results().size() == 1 ? COMPUTED : "::std::get<" + resultsTaken++ + ">(" + COMPUTED + ")";
    }

    private void copyNextResultTo(Argument target) {
        String result = nextResult();
        String copy = "at::" + copyOperator(target);
        String name = target.name();
        if (target.type() instanceof ListOf) {
            statements.add("TORCH_CHECK(" + result + ".size() == " + name + ".size(), \"" + variant.torchgenName()
                    + " computed \", " + result + ".size(), \" tensors for the \", " + name + ".size(), \" in " + name
                    + "\");");
            statements.add("for (size_t tensor_index = 0; tensor_index < " + name + ".size(); ++tensor_index) {");
            statements.add("  " + copy + "(" + result + "[tensor_index], " + name + "[tensor_index]);");
            statements.add("}");
        } else {
            statements.add(copy + "(" + result + ", " + name + ");");
        }
    }
}
