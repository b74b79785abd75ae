package dev.opcompat.site.internal.charts;

import dev.opcompat.Operator;
import dev.opcompat.report.Excerpt.Input;
import dev.opcompat.report.Excerpt.Node;
import dev.opcompat.report.Excerpt.Role;
import dev.opcompat.report.Severity;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a picture says: on its boxes, at its boundaries, and as a whole. */
final class PictureWords {
    private final String saved;
    private final List<Node> nodes;
    private final List<Node> steps;

    PictureWords(Operator saved, List<Node> nodes) {
        this.saved = saved.toString();
        this.nodes = nodes;
        this.steps = nodes.stream().filter(node -> node.role() == Role.STEP).toList();
    }

    /** Whether the steps are anything but the saved call itself. */
    boolean isLowered() {
        return steps.size() > 1 || steps.stream().anyMatch(step -> !step.name().equals(saved));
    }

    /** Above the steps, in at most so many characters. */
    String heading(int room) {
        String ending = " is lowered to";
        return operator(saved, room - ending.length()) + ending;
    }

    /** In at most so many characters. */
    static String title(Node node, int room) {
        return isCall(node) && node.count() == 1 ? operator(node.name(), room) : Scale.fitted(title(node), room);
    }

    static boolean isCall(Node node) {
        return node.role() == Role.STEP || node.role() == Role.NEIGHBOUR;
    }

    private static String title(Node node) {
        if (node.count() > 1) {
            return node.count() + (isCall(node) ? " other calls" : " other inputs");
        }
        return switch (node.role()) {
            case INPUT -> "input " + node.name();
            case CONSTANT -> "constant " + node.name();
            case NUMBER -> "number from " + withoutDefault(node.name());
            case OUTPUT -> "output";
            case NEIGHBOUR, STEP -> node.name();
        };
    }

    /** The default overload goes without saying. If the rest is still too long, so does the namespace. */
    private static String operator(String name, int room) {
        String plain = withoutDefault(name);
        return Scale.fitted(plain.length() > room ? plain.substring(plain.indexOf('.') + 1) : plain, room);
    }

    private static String withoutDefault(String operator) {
        return operator.endsWith(".default") ? operator.substring(0, operator.lastIndexOf('.')) : operator;
    }

    /** A call's second line, in at most so many characters: the lowered operator that its standing is about. */
    static String subtitle(Node node, int room) {
        String start = node.role() == Role.STEP ? "becomes " : "in its step ";
        return start + operator(node.becomes(), room - start.length());
    }

    /** Of the values that leave a row, as many as fit in so many characters. The nearest reader's come first. */
    String types(int row, int room) {
        List<String> types = nodes.stream()
                .flatMap(node -> node.inputs().stream())
                .filter(input -> input.node() == row && !input.type().isEmpty())
                .map(Input::type)
                .distinct()
                .toList();
        String text = String.join(", ", types);
        for (int shown = types.size() - 1; shown > 0 && text.length() > room; shown--) {
            text = String.join(", ", types.subList(0, shown)) + ", …";
        }
        return Scale.fitted(text, room);
    }

    /** In a word or two. */
    static String standing(Node node) {
        Severity severity = node.severity();
        if (severity == null) {
            return "taken";
        } else if (node.count() > 1) {
            return "not all taken";
        }
        return severity == Severity.FALLBACK ? "falls back" : severity.id();
    }

    /** On the line between calls that the backend takes and a call that it does not. */
    static String ending(@Nullable Severity next) {
        if (next == Severity.FALLBACK) {
            return "the backend's part ends";
        }
        return next == Severity.UNCERTAIN ? "the backend may stop here" : "the backend stops here";
    }

    /** On the line after such a call. Nothing runs after one that blocks. */
    static String resuming(@Nullable Severity previous) {
        return previous == Severity.FALLBACK ? "the backend's part resumes" : "the backend would take these";
    }

    /** A sentence for each call and for the output, with nothing cut short. */
    String description() {
        StringJoiner sentences = new StringJoiner(" ");
        if (isLowered()) {
            int calls = steps.stream().mapToInt(Node::count).sum();
            sentences.add(saved + " is lowered to " + (calls == 1 ? steps.get(0).name() : calls + " calls") + ".");
        }
        for (Node node : nodes) {
            StringJoiner inputs = new StringJoiner(" and ");
            for (Input input : node.inputs()) {
                inputs.add(
                        (input.type().isEmpty() ? "values" : input.type()) + " from " + title(nodes.get(input.node())));
            }
            if (isCall(node)) {
                sentences.add(title(node) + ": " + standing(node)
                        + (node.becomes().isEmpty()
                                ? ""
                                : (node.role() == Role.STEP ? ", as it becomes " : " in its step ") + node.becomes())
                        + (node.inputs().isEmpty() ? "." : "; reads " + inputs + "."));
            } else if (node.role() == Role.OUTPUT) {
                sentences.add("The output is " + inputs + ".");
            }
        }
        return sentences.toString();
    }
}
