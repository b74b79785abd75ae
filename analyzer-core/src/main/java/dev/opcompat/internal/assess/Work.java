package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.internal.program.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many arithmetic operations a call takes for the example inputs. A matrix product, convolution or
 * attention has a formula in {@code work.json}, which counts as {@code torch.utils.flop_counter} does. Any other call
 * counts one for each element of its largest tensor, and a view counts nothing.
 */
final class Work {
    private static final OperatorLines FORMULAS =
            new OperatorLines(Objects.requireNonNull(OperatorLines.resource(Work.class, "work.json")));
    private static final Map<Operator, String> KNOWN = new ConcurrentHashMap<>();

    private Work() {}

    static boolean isProduct(Operator operator) {
        return !formulaOf(operator).isEmpty();
    }

    static double of(CallForm form) {
        String formula = formulaOf(form.operator());
        if (formula.isEmpty()) {
            return ofOnePass(form);
        }
        Call call = atExampleSizes(form);
        Map<String, Object> sums = Map.of("matrices", matrices(call), "contraction", contraction(call));
        return Condition.recorded(formula).value(call.with(sums)) instanceof Number count
                ? count.doubleValue()
                : ofOnePass(form);
    }

    /** A lookup reads only as much of its table as it gives. */
    static double ofOnePass(CallForm form) {
        Semantics semantics = form.semantics();
        List<Double> given = sizes(form.results());
        List<Double> read = new ArrayList<>();
        for (int position = 0; position < form.values().size(); position++) {
            if (!semantics.shapeOnly().contains(form.names().get(position))) {
                read.addAll(sizes(form.values().get(position)));
            }
        }
        boolean isCast = !dtypes(form.values()).containsAll(dtypes(form.results()));
        if (semantics.bookkeeping()
                || form.operator().isHigherOrder()
                || (!semantics.views().isEmpty() && !isCast)) {
            return 0;
        }
        boolean looksUp =
                dtypes(form.values()).contains("int64") && dtypes(form.values()).size() > 1;
        return Stream.concat(given.stream(), looksUp ? Stream.empty() : read.stream())
                .reduce(0.0, Math::max);
    }

    private static String formulaOf(Operator operator) {
        return operator.namespace().equals("aten")
                ? KNOWN.computeIfAbsent(
                        operator,
                        each -> Objects.requireNonNullElse(FORMULAS.find(each.packetName(), String.class), ""))
                : "";
    }

    /** The elements of a recurrent layer's weight matrices. */
    private static double matrices(Call call) {
        return tensors(call.arguments().get("params"))
                .filter(tensor -> shapeOf(tensor).size() == 2)
                .mapToDouble(Work::elements)
                .sum();
    }

    /** For an einsum of two tensors: the product of the sizes of all its indices. Otherwise, the result's elements. */
    private static double contraction(Call call) {
        List<TensorValue> operands = tensors(call.arguments().get("tensors")).toList();
        double product = sizes(call.results()).stream().reduce(0.0, Math::max);
        if (operands.size() == 2 && call.arguments().get("equation") instanceof String equation) {
            String[] sides = equation.replace(" ", "").split("->", -1);
            String[] first = sides[0].split(",", -1)[0].split("\\.\\.\\.", -1);
            String second = sides[0].substring(sides[0].indexOf(',') + 1);
            List<Long> shape = shapeOf(operands.get(0));
            String indices = String.join(
                    " ".repeat(Math.max(0, shape.size() - String.join("", first).length())), first);
            for (int dim = 0; dim < Math.min(shape.size(), indices.length()); dim++) {
                char index = indices.charAt(dim);
                boolean isSummed =
                        index != ' ' && second.indexOf(index) >= 0 && (sides.length < 2 || sides[1].indexOf(index) < 0);
                product *= isSummed ? shape.get(dim) : 1;
            }
        }
        return product;
    }

    private static Call atExampleSizes(CallForm form) {
        return form.mapped(leaf -> leaf instanceof TensorValue tensor ? tensor.withShape(shapeOf(tensor)) : leaf)
                .in(CallForm.Context.PLAIN);
    }

    /** A size that depends on data counts as 1. */
    private static List<Long> shapeOf(TensorValue tensor) {
        List<Long> shape = new ArrayList<>();
        for (Object size : Call.leaves(tensor.shape())) {
            Object example = size instanceof Size.Symbolic symbolic ? symbolic.hint() : size;
            shape.add(example instanceof Long known ? known : 1L);
        }
        return shape;
    }

    private static double elements(TensorValue tensor) {
        double product = 1;
        for (long size : shapeOf(tensor)) {
            product *= (double) size;
        }
        return product;
    }

    private static List<Double> sizes(@Nullable Object value) {
        return tensors(value).map(Work::elements).toList();
    }

    private static Set<Object> dtypes(@Nullable Object value) {
        return tensors(value).map(TensorValue::dtype).collect(Collectors.toSet());
    }

    private static Stream<TensorValue> tensors(@Nullable Object value) {
        return Call.leaves(value).stream().filter(TensorValue.class::isInstance).map(TensorValue.class::cast);
    }
}
