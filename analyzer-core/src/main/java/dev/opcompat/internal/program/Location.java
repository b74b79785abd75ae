package dev.opcompat.internal.program;

import dev.opcompat.report.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a call came from, as PyTorch recorded it. Nodes with equal text share it, and each method parses anew, so ask
 * only for the nodes that get reported.
 *
 * @param moduleStack {@code key,path,type} for each enclosing module, outermost first, joined by semicolons
 * @param stackTrace a Python traceback, outermost frame first
 */
public record Location(String moduleStack, String stackTrace) {
    public static final Location UNKNOWN = new Location("", "");

    /** What PyTorch records for a call that one of its own passes added. */
    private static final String NO_MODULE = "_empty_nn_module_stack_from_metadata_hook";

    /** Compiled on first use: a program with no findings never needs them. */
    private static final class Patterns {
        /** Tried once a line, so that a very long one takes linear time. */
        static final Pattern FRAME =
                Pattern.compile("(?md)^ *+File \"([^\\n]*)\", line (\\d{1,9})[^\\n]*(?:\\n {4}([^\\n]*))?");

        /** Generated code and PyTorch's own. A user's folder may be called torch too, hence the subpackages. */
        static final Pattern NOT_THE_USERS = Pattern.compile(
                "^<(eval_with_key|frozen)"
                        + "|(^|/)torch/(_\\w+|amp|ao|autograd|distributions|export|functional|fx|nn|overrides|utils)(/|\\.py$)");
    }

    /** The innermost module's path, such as {@code layers.0.attn}; empty for the root or if unknown. */
    public String module() {
        List<String> fields = innermostModule();
        // A comma in a module's name shows up in both the key and the path.
        String path = fields.size() < 3 ? "" : String.join(",", fields.subList(fields.size() / 2, fields.size() - 1));
        return path.equals(NO_MODULE) ? "" : path;
    }

    /** Whether the innermost module is of exactly this class, such as {@code torch.nn.modules.linear.Linear}. */
    public boolean isIn(String moduleClass) {
        return moduleStack.endsWith("," + moduleClass);
    }

    /** The innermost frame outside PyTorch; null if there is none. */
    public @Nullable SourceLine source() {
        return innermost(Location::isTheUsers);
    }

    /** If that frame is in an installed library, such as transformers: the innermost that is not. Otherwise null. */
    public @Nullable SourceLine caller() {
        SourceLine source = stackTrace.contains("-packages") ? source() : null;
        return source != null && isInstalled(source.file())
                ? innermost(file -> isTheUsers(file) && !isInstalled(file))
                : null;
    }

    private static boolean isInstalled(String file) {
        return file.contains("site-packages/") || file.contains("dist-packages/");
    }

    private @Nullable SourceLine innermost(Predicate<String> isWanted) {
        SourceLine innermost = null;
        Matcher frame = Patterns.FRAME.matcher(stackTrace);
        while (frame.find()) {
            String file = frame.group(1).replace('\\', '/');
            if (isWanted.test(file)) {
                String code = frame.group(3);
                innermost = new SourceLine(file, Integer.parseInt(frame.group(2)), code == null ? "" : code.strip());
            }
        }
        return innermost;
    }

    /** Nearly every frame is told without the pattern, which is slow. */
    private static boolean isTheUsers(String file) {
        boolean plainly = !file.contains("torch/") && !file.startsWith("<");
        return plainly
                || !(file.contains("-packages/torch/")
                        || Patterns.NOT_THE_USERS.matcher(file).find());
    }

    /** Splits at commas, except inside brackets as in {@code layers.slice(None, 2, None)}. */
    private List<String> innermostModule() {
        List<String> fields = new ArrayList<>();
        int start = moduleStack.lastIndexOf(';') + 1;
        int depth = 0;
        for (int i = start; i < moduleStack.length(); i++) {
            char c = moduleStack.charAt(i);
            if (c == '(' || c == '[') {
                depth++;
            } else if (c == ')' || c == ']') {
                depth--;
            } else if (c == ',' && depth == 0) {
                fields.add(moduleStack.substring(start, i));
                start = i + 1;
            }
        }
        fields.add(moduleStack.substring(start));
        return fields;
    }
}
