package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.Operation.Standing;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.LimitJson;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.internal.profile.StageSettings.Match;
import dev.opcompat.internal.profile.StageSettings.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where a stage's patterns match in a graph. Of those that match at a call, the first decides. */
final class Patterns {
    private static final int NONE = -1;
    private static final int SEVERAL = -2;

    private final List<Operation> operations;
    private final Function<Operation, CallForm.Context> contexts;
    private final Predicate<Operation> isTakenAlone;
    private final int[] outputs;
    private @Nullable BitSet leaving;
    private final int[] producerOf;
    private final int[] readerOf;
    private final BitSet taken = new BitSet();
    private final Map<Integer, Integer> leaders = new HashMap<>();
    private final Map<Integer, Limit> failures = new HashMap<>();

    private Patterns(
            OperationGraph graph,
            int values,
            Function<Operation, CallForm.Context> contexts,
            Predicate<Operation> isTakenAlone) {
        this.isTakenAlone = isTakenAlone;
        this.operations = graph.operations();
        this.outputs = graph.outputs();
        this.contexts = contexts;
        this.producerOf = new int[values];
        this.readerOf = new int[values];
    }

    static Patterns in(
            OperationGraph graph,
            Stage stage,
            Function<Operation, CallForm.Context> contexts,
            Predicate<Operation> isTakenAlone) {
        Map<Operator, List<Pattern>> byRoot = new HashMap<>();
        for (Pattern pattern : stage.settings().patterns()) {
            for (String operator : pattern.match().operators()) {
                byRoot.computeIfAbsent(Operator.parse(operator), unused -> new ArrayList<>())
                        .add(pattern);
            }
        }
        Patterns patterns = new Patterns(graph, byRoot.isEmpty() ? 0 : graph.valueCount(), contexts, isTakenAlone);
        if (!byRoot.isEmpty()) {
            patterns.link();
            for (int index = 0; index < graph.operations().size(); index++) {
                patterns.tryAt(
                        index, byRoot.getOrDefault(graph.operations().get(index).operator(), List.of()));
            }
        }
        return patterns;
    }

    /** Whether the call at this position is part of a pattern that the stage takes. */
    boolean takes(int index) {
        return taken.get(index);
    }

    /** The position that stands for all matches that this taken call is in, and for those that overlap with them. */
    int leaderOf(int index) {
        int leader = index;
        while (leaders.containsKey(leader)) {
            leader = leaders.get(leader);
        }
        return leader;
    }

    /** How the stage fails on the pattern that starts at this position; null if there is none. */
    @Nullable
    Limit failureAt(int index) {
        return failures.isEmpty() ? null : failures.get(index);
    }

    private void link() {
        Arrays.fill(producerOf, NONE);
        Arrays.fill(readerOf, NONE);
        for (int index = 0; index < operations.size(); index++) {
            Operation operation = operations.get(index);
            for (int value : operation.operands()) {
                readerOf[value] = readerOf[value] == NONE || readerOf[value] == index ? index : SEVERAL;
            }
            for (int result : operation.results()) {
                if (result >= 0) {
                    producerOf[result] = index;
                }
            }
        }
        for (int output : outputs) {
            readerOf[output] = SEVERAL;
        }
    }

    /** The values that a call reads which the stage takes by itself, and that are also needed outside the stage. */
    private BitSet leaving() {
        if (leaving == null) {
            BitSet inside = new BitSet();
            BitSet outside = new BitSet();
            Arrays.stream(outputs).forEach(outside::set);
            for (Operation operation : operations) {
                // A call that only reads a size is served by any tensor of that size.
                if (operation.form().results().stream().anyMatch(TensorValue.class::isInstance)) {
                    Arrays.stream(operation.operands()).forEach((isTakenAlone.test(operation) ? inside : outside)::set);
                }
            }
            inside.and(outside);
            leaving = inside;
        }
        return leaving;
    }

    private void tryAt(int index, List<Pattern> patterns) {
        for (Pattern pattern : patterns) {
            List<Integer> members = new ArrayList<>();
            if (matches(pattern.match(), index, members)) {
                LimitJson refuses = pattern.refuses();
                if (refuses == null) {
                    take(members);
                } else {
                    failures.put(index, refuses.limit());
                }
                return;
            }
        }
    }

    /** The earliest call leads, which keeps the way to a leader short however many layers share it. */
    private void take(List<Integer> members) {
        members.forEach(taken::set);
        int[] met =
                members.stream().mapToInt(this::leaderOf).sorted().distinct().toArray();
        Arrays.stream(met).skip(1).forEach(other -> leaders.put(other, met[0]));
    }

    private boolean matches(Match match, int index, List<Integer> members) {
        Operation operation = index < 0 ? null : operations.get(index);
        if (operation == null
                || operation.standing() != Standing.OPEN
                || !match.operators().contains(operation.operator().toString())
                || !(match.module().isEmpty()
                        || operation.origin().node().location().isIn(match.module()))) {
            return false;
        }
        for (Map.Entry<String, Match> operand : match.operands().entrySet()) {
            int[] values = operation.valuesOf(operand.getKey());
            if (values.length != 1 || values[0] < 0 || !matches(operand.getValue(), producerOf[values[0]], members)) {
                return false;
            }
        }
        Match reader = match.reader();
        int result = operation.results().length == 0 ? NONE : operation.results()[0];
        if (reader != null && (result < 0 || !matches(reader, readerOf[result], members))) {
            return false;
        }
        if (match.leaves() && (result < 0 || !leaving().get(result))) {
            return false;
        }
        members.add(index);
        Condition when = Condition.recorded(match.when());
        Call call = when.isAlways() ? Call.NONE : operation.form().in(contexts.apply(operation));
        return when.holds(call) || when.isUndecided(call);
    }
}
