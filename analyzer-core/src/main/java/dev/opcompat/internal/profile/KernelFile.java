package dev.opcompat.internal.profile;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.Operator;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** One of ExecuTorch's own lists of kernels: a {@code functions.yaml} or a {@code selected_operators.yaml}. */
final class KernelFile {
    private static final String KEY_PART = "\\d{1,3};[\\d,]*";

    private final Problems problems;
    private final Set<Operator> defined = new HashSet<>();
    private final Set<Operator> selected = new HashSet<>();
    private final Set<String> withAllOverloads = new HashSet<>();
    private final Map<Operator, Set<Integer>> dtypeCodes = new HashMap<>();
    private boolean selectsAll;

    /** Keys that do not bear on which kernels there are belong to ExecuTorch, and are not checked. */
    KernelFile(YamlNode document, Problems problems) {
        this.problems = problems;
        if (document instanceof YamlNode.Sequence entries) {
            entries.items().forEach(entry -> define(Fields.of(entry, "each kernel", problems)));
        } else if (resembles(document)) {
            select(Fields.of(document, "a list of selected operators", problems));
        } else {
            problems.add(
                    document.location(),
                    "this is neither a functions.yaml, whose entries start with '- op:' or"
                            + " '- func:', nor a selected_operators.yaml, which has 'operators'.");
        }
    }

    static boolean resembles(YamlNode document) {
        if (document instanceof YamlNode.Sequence list) {
            return list.items().stream().anyMatch(item -> hasAny(item, List.of("op", "func")));
        }
        return hasAny(document, List.of("et_kernel_metadata", "include_all_operators"))
                || (hasAny(document, List.of("operators")) && !hasAny(document, List.of("extends", "name", "format")));
    }

    private static boolean hasAny(YamlNode node, List<String> keys) {
        return node instanceof YamlNode.Mapping mapping && keys.stream().anyMatch(mapping.keys()::contains);
    }

    /** The kernels that it gives an implementation for. A list of selected operators gives none. */
    Set<Operator> defined() {
        return defined;
    }

    boolean lists(Operator kernel) {
        return selectsAll
                || defined.contains(kernel)
                || selected.contains(kernel)
                || withAllOverloads.contains(kernel.packetName());
    }

    Set<Operator> selected() {
        return selected;
    }

    /** The dtypes that it selects a kernel for; empty for all. */
    Optional<Set<Integer>> dtypeCodesOf(Operator kernel) {
        return selectsAll ? Optional.empty() : Optional.ofNullable(dtypeCodes.get(kernel));
    }

    private void define(Fields entry) {
        if (entry.has("op") == entry.has("func")) {
            problems.add(entry.location(), "a kernel needs either 'op', with its name, or 'func', with its schema.");
            return;
        }
        entry.requiredText(entry.has("op") ? "op" : "func")
                .flatMap(name -> kernel(name, problems))
                .ifPresent(defined::add);
    }

    private void select(Fields file) {
        selectsAll = file.flag("include_all_operators", false);
        for (YamlNode.Entry entry : file.mapping("operators").entries()) {
            boolean allOverloads = entry.value().isNull()
                    || Fields.of(entry.value(), quote(entry.key().text()), problems)
                            .flag("include_all_overloads", true);
            kernel(entry.key(), problems).ifPresent(kernel -> {
                selected.add(kernel);
                if (allOverloads && kernel.overload().equals("default")) {
                    withAllOverloads.add(kernel.packetName());
                }
            });
        }
        Fields metadata = file.mapping("et_kernel_metadata");
        for (YamlNode.Entry entry : metadata.entries()) {
            List<Scalar> keys = metadata.texts(entry.key().text());
            if (!keys.isEmpty() && keys.stream().noneMatch(key -> key.text().equals("default"))) {
                kernel(entry.key(), problems).ifPresent(kernel -> dtypeCodes.put(kernel, dtypeCodesIn(keys)));
            }
        }
    }

    private Set<Integer> dtypeCodesIn(List<Scalar> keys) {
        Set<Integer> codes = new TreeSet<>();
        for (Scalar key : keys) {
            for (String part : key.text().equals("v1")
                    ? new String[0]
                    : key.text().replaceFirst("^v1/", "").split("\\|", -1)) {
                if (!key.text().startsWith("v1/") || !part.matches(KEY_PART)) {
                    problems.add(
                            key.location(),
                            quote(key.text()) + " is not a kernel key, such as default or v1/6;0,1|6;0,1.");
                    break;
                }
                codes.add(Integer.valueOf(part.substring(0, part.indexOf(';'))));
            }
        }
        return codes;
    }

    /** From a name or a whole schema. As in ExecuTorch's files, a name with no namespace is ATen's. */
    static Optional<Operator> kernel(Scalar written, Problems problems) {
        String name = written.text().split("\\(", -1)[0].strip();
        boolean hasNamespace = name.contains("::") || name.indexOf('.') != name.lastIndexOf('.');
        return problems.attempt(written.location(), () -> hasNamespace ? Operator.parse(name) : Operator.aten(name));
    }
}
