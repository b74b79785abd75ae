package dev.opcompat.site.internal.content;

import dev.opcompat.Operator;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a finding is about. Each is filed under an operator, so one about no call has a made-up operator. */
public final class Subjects {
    private static final Map<String, String> OF_NO_CALL = Map.of(
            "builtins.input", "the model's inputs or weights",
            "builtins.return", "the model's outputs",
            "builtins.ir_version", "the file's IR version",
            "builtins.opset_import", "the file's opset",
            "builtins.external_data", "the file's external weights");

    private Subjects() {}

    /** Empty for a real operator. */
    public static Optional<Line> inWords(Operator operator) {
        return Optional.ofNullable(OF_NO_CALL.get(operator.toString())).map(Line::of);
    }

    /** The operator as code, or the words for a made-up one. */
    public static Line of(Operator operator) {
        return inWords(operator).orElseGet(() -> Line.ofCode(operator));
    }

    /** The first few, and how many more there are. */
    public static Line some(List<Operator> operators, int most) {
        return Line.some(operators.stream().map(Subjects::of).toList(), most);
    }

    /** Such as {@code 3 calls}. */
    public static String counted(int number, Operator operator) {
        return Numbers.counted(number, inWords(operator).isEmpty() ? "call" : "place");
    }
}
