package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a call looks like apart from where it stands. Models repeat their layers, so each form is judged only once.
 *
 * @param index counts the program's distinct forms from 0
 * @param names of the arguments, in the node's order
 * @param values of the arguments, as {@link Call} has them
 * @param doubt why no recording can speak for the call; null if one may
 * @param isCustom whether the operator is a library's own. The file has no schema of such an operator, and so does not
 *     tell whether it writes into an argument.
 */
public record CallForm(
        int index,
        Operator operator,
        List<String> names,
        List<@Nullable Object> values,
        List<@Nullable Object> results,
        @Nullable Doubt doubt,
        boolean isCustom) {

    /**
     * How one call of a form stands in its graph.
     *
     * @param used a bit for each result that is read
     * @param constant a bit for each argument whose values are all constant
     * @param written whether the result is a view through which a tensor that is read later gets changed
     */
    public record Setting(long used, long constant, boolean written) {
        /** Every result is read, and nothing is constant. */
        static final Setting PLAIN = new Setting(-1, 0, false);

        boolean isConstant(int argument) {
            return (constant & Call.bit(argument)) != 0;
        }
    }

    Call in(Setting setting) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            arguments.put(names.get(i), setting.isConstant(i) ? asConstant(values.get(i)) : values.get(i));
        }
        return new Call(arguments, Map.of(), results, setting.used(), setting.written());
    }

    private static @Nullable Object asConstant(@Nullable Object value) {
        if (value instanceof List<?> list) {
            List<@Nullable Object> items = new ArrayList<>(list.size());
            for (Object item : list) {
                items.add(asConstant(item));
            }
            return items;
        }
        return value instanceof TensorValue tensor ? tensor.asConstant() : value;
    }
}
