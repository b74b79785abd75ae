package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.condition.Unknown;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.lowering.Expansion.Operand;
import dev.opcompat.internal.lowering.Expansion.Other;
import dev.opcompat.internal.lowering.Expansion.Step;
import dev.opcompat.internal.profile.Failure;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.internal.program.Size;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a stage's lowering for one call. A term's value tells by its identity where it comes from. */
final class Expander {
    /** Loops end here, whatever the file says of a sequence's length. So many parts tell the user enough. */
    private static final int MOST_STEPS = 20_000;

    private final Profile profile;
    private final Stage stage;
    private final CallForm form;
    private final Call call;
    private final Map<String, @Nullable Object> names;
    private final IdentityHashMap<Object, Operand> operands = new IdentityHashMap<>();
    private final List<Step> steps = new ArrayList<>();

    Expander(Profile profile, Stage stage, CallForm form, Call call) {
        this.profile = profile;
        this.stage = stage;
        this.form = form;
        this.names = new HashMap<>(call.others());
        this.call = new Call(call.arguments(), names, call.results(), call.used(), call.partial());
    }

    /** Null if the call goes on as it came, which it does not if it has turned into the operator that it is like. */
    @Nullable
    Expansion expand(Rule rule, boolean isRenamed) {
        Lowering lowering = rule.lowerings().stream()
                .filter(each -> each.condition().holds(call))
                .findFirst()
                .orElseThrow();
        List<Failure> failures = rule.failures().stream()
                .filter(each -> profile.stage(each.stage()).isPresent()
                        && each.limit().when().holds(call))
                .toList();
        if (!lowering.becomes().isEmpty()) {
            return new Expansion.Renamed(form.renamed(stage.gives(), Operator.parse(lowering.becomes())));
        }
        boolean isKept = lowering.kept() || isUnfoldable(lowering);
        boolean isWhole = isKept && rule.promotes().isEmpty() && lowering.also().isEmpty();
        if (isWhole && failures.stream().allMatch(each -> each.operator().equals(form.operator()))) {
            CallForm kept =
                    form.foreseeing(failures.stream().map(this::foreseen).toList());
            return isRenamed || !failures.isEmpty() ? new Expansion.Renamed(kept) : null;
        }
        noteArguments();
        List<Operand> returns = isKept ? addItself(rule.promotes()) : addSteps(lowering);
        if (isWhole(rule, lowering, failures)) {
            return isRenamed ? new Expansion.Renamed(form) : null;
        }
        pinUnread(returns);
        returns = addFailures(failures, returns);
        lowering.also().forEach(name -> addPossible(form.lineage().then(List.of(Operator.parse(name))), List.of()));
        Set<Integer> unread =
                form.semantics().shapeOnly().stream().map(form.names()::indexOf).collect(Collectors.toSet());
        return new Expansion.Steps(List.copyOf(steps), returns, unread);
    }

    /** The steps of a lowering, for a call of which little may be known. */
    List<CallForm> stepsOf(Lowering lowering) {
        noteArguments();
        addSteps(lowering);
        return steps.stream().map(Step::form).toList();
    }

    /** Whether its operands needed no promoting after all. */
    private boolean isWhole(Rule rule, Lowering lowering, List<Failure> failures) {
        boolean isPlain =
                lowering.kept() && failures.isEmpty() && lowering.also().isEmpty() && steps.size() == 1;
        return isPlain
                && rule.promotes().stream()
                        .allMatch(name -> isAllTensors(call.arguments().get(name)));
    }

    private static boolean isAllTensors(@Nullable Object value) {
        return Call.leaves(value).stream().allMatch(TensorValue.class::isInstance);
    }

    /** A call that was folded when it was recorded with plain numbers stays in the graph if it gets symbolic ones. */
    private boolean isUnfoldable(Lowering lowering) {
        boolean isFolded = lowering.steps().isEmpty() && lowering.returns().equals("unknown");
        return isFolded
                && stage.gives() == stage.dialect()
                && !form.results().isEmpty()
                && form.results().get(0) instanceof TensorValue
                && Call.leaves(form.values()).stream().anyMatch(Size.class::isInstance);
    }

    private void noteArguments() {
        for (int position = 0; position < form.names().size(); position++) {
            List<@Nullable Object> leaves =
                    Call.leaves(call.arguments().get(form.names().get(position)));
            for (int item = 0; item < leaves.size(); item++) {
                Object leaf = leaves.get(item);
                if (leaf instanceof TensorValue || leaf instanceof Size) {
                    operands.putIfAbsent(leaf, new Expansion.Argument(position, item));
                }
            }
        }
    }

    /** The call itself, after the casts of its operands. */
    private List<Operand> addItself(List<String> promotes) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>(call.arguments());
        if (!form.results().isEmpty() && form.results().get(0) instanceof TensorValue result) {
            promotes.forEach(name -> arguments.computeIfPresent(
                    name, (unused, value) -> Call.mapLeaves(value, leaf -> promoted(leaf, result.dtype()))));
        }
        Object results = form.givesList()
                ? form.results()
                : form.results().stream().findFirst().orElse(null);
        Object given = addStep(form.dialect(), form.lineage(), arguments, results);
        int last = steps.size() - 1;
        steps.set(
                last,
                new Step(
                        steps.get(last).form().withMarks(form.marks()),
                        steps.get(last).inputs(),
                        true));
        return sourcesOf(given);
    }

    /** A Python number becomes a tensor of the default dtype of its kind, and is then cast like any other. */
    private @Nullable Object promoted(@Nullable Object operand, Object dtype) {
        Object tensor = operand;
        if (operand instanceof Size) {
            tensor = addPromotion("ofSizes", Map.of("s", operand), new TensorValue("int64", List.of()));
        } else if (operand instanceof Number || operand instanceof Boolean || operand instanceof Unknown) {
            Object own = operand instanceof Double ? "float32" : operand instanceof Long ? "int64" : "bool";
            tensor = new TensorValue(operand instanceof Unknown ? dtype : own, List.of());
        }
        if (tensor instanceof TensorValue value && !value.dtype().equals(dtype) && dtype instanceof String) {
            return addPromotion("cast", Map.of("self", value, "dtype", dtype), new TensorValue(dtype, value.shape()));
        }
        return tensor;
    }

    private @Nullable Object addPromotion(String role, Map<String, Object> arguments, TensorValue result) {
        Operator operator = Operator.parse(
                Objects.requireNonNull(stage.settings().promotion().get(role)));
        Map<String, @Nullable Object> ordered = new TreeMap<>(Comparator.<String>reverseOrder());
        ordered.putAll(arguments);
        return addStep(form.dialect(), form.lineage().then(List.of(operator)), ordered, result);
    }

    private List<Operand> addSteps(Lowering lowering) {
        List<Lowering.Step> all = lowering.steps();
        Integer each = lowering.each();
        addRecorded(all, 0, each == null ? all.size() : each);
        List<Operand> returns = new ArrayList<>();
        for (int result = 0; each != null && result < Math.max(1, form.results().size()); result++) {
            if (!form.results().isEmpty()) {
                names.put("output", form.results().get(result));
            }
            addRecorded(all, each, all.size());
            returns.addAll(sourcesOf(valueOf(lowering.returns())));
        }
        carryForeseen();
        return each == null ? sourcesOf(valueOf(lowering.returns())) : returns;
    }

    private void addRecorded(List<Lowering.Step> all, int from, int to) {
        for (int index = from; index < to; index++) {
            Lowering.Step step = all.get(index);
            String name = step.name().isEmpty() ? "_" + index : step.name();
            if (!step.repeat().isEmpty()) {
                addLoop(name, step);
            } else {
                names.put(name, step.op().isEmpty() ? valueOf(step.gives()) : addCall(step));
            }
        }
    }

    /** Where the count is not known, one turn shows what the loop consists of. */
    private void addLoop(String counter, Lowering.Step loop) {
        Object count = valueOf(loop.repeat());
        long turns = count instanceof Long number ? number : Boolean.FALSE.equals(count) ? 0 : 1;
        for (long turn = 0; turn < turns && (turn == 0 || steps.size() < MOST_STEPS); turn++) {
            names.put(counter, turn);
            addRecorded(loop.steps(), 0, loop.steps().size());
        }
    }

    private @Nullable Object addCall(Lowering.Step step) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        step.args().forEach((name, term) -> arguments.put(name, valueOf(term)));
        List<Operator> path = Stream.concat(step.via().stream(), Stream.of(step.op()))
                .map(Operator::parse)
                .toList();
        return addStep(stage.gives(), form.lineage().then(path), arguments, valueOf(step.gives()));
    }

    /** What an earlier stage foresaw for the call now waits at its last step. */
    private void carryForeseen() {
        if (!steps.isEmpty()) {
            foresee(steps.size() - 1, form.lineage().foreseen());
        }
    }

    private @Nullable Object valueOf(String term) {
        return term.isEmpty() ? null : Condition.recorded(term).value(call);
    }

    /** Gives its results, as objects that later terms can be traced to. */
    private @Nullable Object addStep(
            Dialect dialect,
            CallForm.Lineage lineage,
            Map<String, @Nullable Object> arguments,
            @Nullable Object gives) {
        List<List<Operand>> inputs = new ArrayList<>();
        for (Object value : arguments.values()) {
            inputs.add(Call.leaves(value).stream().map(this::operandOf).toList());
        }
        int[] index = {0};
        Object given = Call.mapLeaves(gives, leaf -> {
            Object fresh = leaf instanceof TensorValue tensor
                    ? tensor.placed(false, false)
                    : leaf instanceof Size.Symbolic size ? size.copy() : leaf;
            if (fresh instanceof TensorValue || fresh instanceof Size) {
                operands.put(fresh, new Expansion.Result(steps.size(), index[0]));
            }
            index[0]++;
            return fresh;
        });
        CallForm step = new CallForm(
                dialect,
                lineage.last(),
                List.copyOf(arguments.keySet()),
                new ArrayList<>(arguments.values()),
                given == null ? List.of() : Call.leaves(given),
                given instanceof List,
                Set.of(),
                lineage);
        steps.add(new Step(step, inputs, true));
        return given;
    }

    private Operand operandOf(@Nullable Object leaf) {
        Operand known = leaf == null ? null : operands.get(leaf);
        if (known != null) {
            return known;
        } else if (leaf instanceof Size.Symbolic size) {
            return new Expansion.DynamicSize(size);
        }
        return leaf instanceof TensorValue ? Other.CONSTANT : Other.LITERAL;
    }

    private List<Operand> sourcesOf(@Nullable Object returned) {
        List<Operand> sources = new ArrayList<>();
        for (Object leaf : Call.leaves(returned)) {
            Operand operand = operandOf(leaf);
            sources.add(
                    leaf == Unknown.STATIC ? Other.CONSTANT : operand == Other.LITERAL ? Other.UNRECORDED : operand);
        }
        return sources;
    }

    /** A step that no other needs is there for its effect, or stands for a loop that was recorded in outline. */
    private void pinUnread(List<Operand> returns) {
        BitSet read = new BitSet();
        Stream<Operand> inputs =
                steps.stream().flatMap(step -> step.inputs().stream()).flatMap(List::stream);
        Stream.concat(inputs, returns.stream()).forEach(operand -> {
            if (operand instanceof Expansion.Result result) {
                read.set(result.step());
            }
        });
        int end = returns.stream().allMatch(Other.UNRECORDED::equals) ? steps.size() - 1 : steps.size();
        for (int index = read.nextClearBit(0); index < end; index = read.nextClearBit(index + 1)) {
            Step step = steps.get(index);
            steps.set(index, new Step(step.form().marked(CallForm.Mark.PINNED), step.inputs(), true));
        }
    }

    /** A failure may name an operator that the steps lack. If a partitioner is to meet it, it is put behind them. */
    private List<Operand> addFailures(List<Failure> failures, List<Operand> given) {
        List<Operand> returns = given;
        for (Failure failure : failures) {
            List<CallForm.Foreseen> foreseen = List.of(foreseen(failure));
            int at = IntStream.range(0, steps.size())
                    .filter(index -> steps.get(index).form().operator().equals(failure.operator()))
                    .findFirst()
                    .orElse(-1);
            List<Operator> path = new ArrayList<>(failure.via());
            path.add(failure.operator());
            if (at >= 0) {
                foresee(at, foreseen);
            } else if (failure.stage().equals(profile.converting().name())
                    && !form.results().isEmpty()) {
                CallForm unforeseen = possible(form.lineage().then(path)).giving(form.results(), form.givesList());
                List<Operand> inputs = returns.stream()
                        .filter(each -> each != Other.UNRECORDED)
                        .toList();
                steps.add(new Step(unforeseen.foreseeing(foreseen), List.of(inputs), true));
                int step = steps.size() - 1;
                returns = IntStream.range(0, form.results().size())
                        .<Operand>mapToObj(index -> new Expansion.Result(step, index))
                        .toList();
            } else {
                addPossible(form.lineage().then(path), foreseen);
            }
        }
        return returns;
    }

    private void foresee(int index, List<CallForm.Foreseen> foreseen) {
        Step step = steps.get(index);
        steps.set(index, new Step(step.form().foreseeing(foreseen), step.inputs(), step.joined()));
    }

    private void addPossible(CallForm.Lineage lineage, List<CallForm.Foreseen> foreseen) {
        steps.add(new Step(possible(lineage).foreseeing(foreseen), List.of(), false));
    }

    private CallForm possible(CallForm.Lineage lineage) {
        return CallForm.partial(stage.gives(), lineage, List.of(), List.of()).marked(CallForm.Mark.POSSIBLE);
    }

    private CallForm.Foreseen foreseen(Failure failure) {
        Limit limit = failure.limit();
        String when = limit.when().isAlways()
                ? ""
                : Objects.requireNonNullElse(limit.when().partThatHolds(call), "");
        boolean uncertain = limit.basis() == Limit.Basis.UNCERTAIN;
        return new CallForm.Foreseen(failure.stage(), limit.kind(), limit.reason(), when, uncertain);
    }
}
