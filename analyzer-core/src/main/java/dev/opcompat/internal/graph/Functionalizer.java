package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.Unknown;
import dev.opcompat.internal.program.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does to a graph what every exporter does first. After an in-place call, readers of the changed tensor read that call's
 * result. Before another view of the same memory is read, the change is written back view by view, and that view is
 * taken anew.
 */
final class Functionalizer {
    private static final Operator VIEW = Operator.aten("view");

    /** A tensor that the program may change, under all the names that in-place calls give it. */
    private static final class Alias {
        /** Null if it owns its memory. */
        final @Nullable Alias base;

        final Alias owner;
        final int first;
        /** The position of the call that makes the view, and which of its results it is. */
        final int view;

        final int result;
        int current;
        /** How many writes into the memory it has caught up with. */
        int seen;
        // Of an owner alone.
        int writes;

        @Nullable
        Alias unwritten;

        Alias(@Nullable Alias base, int value, int view, int result) {
            this.base = base;
            this.owner = base == null ? this : base.owner;
            this.first = value;
            this.view = view;
            this.result = result;
            this.current = value;
            this.seen = base == null ? 0 : owner.writes;
        }
    }

    private final OperationGraph saved;
    private final OperationGraph.Builder asSaved;
    private final OperationGraph.Builder functional;
    private final @Nullable Alias[] aliases;
    private final Map<Integer, List<SavedCall>> writers = new TreeMap<>();
    private final Set<Alias> exposed = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<CallForm, CallForm> writeBacks = new IdentityHashMap<>();
    private final IdentityHashMap<CallForm, CallForm> written = new IdentityHashMap<>();
    private final int[] outputs;
    private int versions;

    /** The updates are those that the signature declares: by input, the output that is written back to it. */
    Functionalizer(OperationGraph saved, Map<String, String> updates) {
        this.saved = saved;
        this.asSaved = saved.next();
        this.functional = saved.next();
        this.aliases = new Alias[saved.valueCount()];
        saved.operations().forEach(this::add);
        IntStream changed = List.copyOf(writers.keySet()).stream().mapToInt(Integer::intValue);
        this.outputs = IntStream.concat(Arrays.stream(saved.outputs()), changed)
                .map(this::read)
                .toArray();
        addDeclared(updates);
        for (int value = 0; value < aliases.length; value++) {
            Alias alias = aliases[value];
            boolean isExposed = alias != null && exposed.contains(alias.owner) && !isInput(alias.owner.first);
            // State that the program updates differs from run to run, even before this run's update.
            if (isExposed || writers.containsKey(value)) {
                asSaved.setUnfoldable(value);
                functional.setUnfoldable(value);
            }
        }
    }

    /** Its in-place calls are kept though nothing reads their results. */
    OperationGraph asSaved() {
        return asSaved.build(saved.outputs());
    }

    OperationGraph functional() {
        return functional.build(outputs);
    }

    Map<Integer, List<SavedCall>> writers() {
        return Collections.unmodifiableMap(writers);
    }

    private void add(Operation operation) {
        Semantics semantics = operation.form().semantics();
        Operation current = operation.reading(this::read);
        Operation kept = operation;
        if (!operation.bodies().isEmpty()) {
            List<Functionalizer> bodies = operation.bodies().stream()
                    .map(body -> new Functionalizer(body, Map.of()))
                    .toList();
            kept = kept.withBodies(bodies.stream().map(Functionalizer::asSaved).toList());
            current = current.withBodies(
                    bodies.stream().map(Functionalizer::functional).toList());
        }
        asSaved.add(kept);
        if (!semantics.mutates().isEmpty()) {
            Arrays.stream(operation.results()).filter(value -> value >= 0).forEach(asSaved::retain);
            current = write(operation, current, semantics.mutates());
        } else if (!semantics.views().isEmpty()) {
            view(operation, operation.valuesOf(semantics.views()));
        } else if (Semantics.isCustom(operation.operator())) {
            expose(operation);
        }
        functional.add(current);
    }

    private void view(Operation operation, int[] base) {
        for (int position = 0; base.length == 1 && base[0] >= 0 && position < operation.results().length; position++) {
            int result = operation.results()[position];
            // A cast is declared as a view because it gives its input back when it has nothing to do.
            boolean isCast =
                    !isAlike(base[0], result) && operation.form().names().size() > 1;
            if (result >= 0 && !isCast) {
                aliases[result] = new Alias(
                        aliasOf(base[0]), result, functional.operations().size(), position);
            }
        }
    }

    private boolean isAlike(int value, int other) {
        return other >= 0
                && functional.saved(value).type() instanceof ValueType.Tensor one
                && functional.saved(other).type() instanceof ValueType.Tensor two
                && one.dtype() == two.dtype()
                && one.device().equals(two.device());
    }

    /** Any custom operator may write into an argument, and one that returns nothing is there to do so. */
    private void expose(Operation operation) {
        for (int value : operation.operands()) {
            Alias owner = aliasOf(value).owner;
            exposed.add(owner);
            if (operation.results().length == 0 && isInput(owner.first)) {
                writers.computeIfAbsent(owner.first, unused -> new ArrayList<>());
            }
        }
    }

    private Operation write(Operation operation, Operation current, List<String> arguments) {
        int[] results = operation.results();
        boolean returnsIt = results.length == 1 && results[0] >= 0;
        for (String argument : arguments) {
            for (int value : operation.valuesOf(argument)) {
                if (value < 0) {
                    continue;
                }
                Alias alias = aliasOf(value);
                if (returnsIt && isAlike(value, results[0])) {
                    aliases[results[0]] = alias;
                    alias.current = results[0];
                } else {
                    results = Arrays.copyOf(results, results.length + 1);
                    alias.current = newVersion(alias);
                    results[results.length - 1] = alias.current;
                }
                returnsIt = false;
                alias.seen = ++alias.owner.writes;
                alias.owner.unwritten = alias;
                if (isInput(alias.owner.first)) {
                    writers.computeIfAbsent(alias.owner.first, unused -> new ArrayList<>())
                            .add(operation.origin());
                }
            }
        }
        return current.giving(results);
    }

    private int read(int value) {
        Alias alias = aliases[value];
        if (alias == null || alias.seen == alias.owner.writes) {
            return alias == null ? value : alias.current;
        }
        int writes = alias.owner.writes;
        for (Alias view = alias.owner.unwritten; view != null && view.base != null; view = view.base) {
            view.base.current = writeBack(view, view.base);
            view.base.seen = writes;
            alias.owner.unwritten = view.base;
            if (view.base == alias) {
                break;
            }
        }
        Deque<Alias> stale = new ArrayDeque<>();
        for (Alias view = alias; view.seen != writes && view.base != null; view = view.base) {
            stale.push(view);
        }
        stale.forEach(this::viewAgain);
        return alias.current;
    }

    private int writeBack(Alias view, Alias base) {
        Operation viewing = functional.operations().get(view.view);
        CallForm form = writeBacks.computeIfAbsent(viewing.form(), Functionalizer::inverseOf);
        int[][] inputs = new int[form.names().size()][];
        for (int position = 0; position < inputs.length; position++) {
            inputs[position] = viewing.valuesOf(form.names().get(position));
        }
        if (viewing.form().semantics().writeBack().isEmpty()) {
            CallForm marked = written.computeIfAbsent(viewing.form(), each -> each.marked(CallForm.Mark.WRITTEN));
            functional.operations().set(view.view, viewing.with(marked));
            inputs = new int[][] {{view.current}, {}, {view.first}};
        } else {
            inputs[0] = new int[] {base.current};
            inputs[1] = new int[] {view.current};
        }
        int result = newVersion(base);
        functional.add(new Operation(form, inputs, new int[] {result}, viewing.origin()));
        return result;
    }

    /** A view of a part is scattered into the whole. Any other is taken to be undone by a reshape. */
    private static CallForm inverseOf(CallForm view) {
        Semantics semantics = view.semantics();
        Call call = view.in(CallForm.Context.PLAIN);
        Object whole = call.arguments().get(semantics.views());
        Object part = view.results().get(0);
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        Operator operator = semantics.writeBack().isEmpty() ? VIEW : Operator.parse(semantics.writeBack());
        arguments.put("self", semantics.writeBack().isEmpty() ? part : whole);
        arguments.put(
                semantics.writeBack().isEmpty() ? "size" : "src",
                semantics.writeBack().isEmpty() ? Unknown.STATIC : part);
        semantics
                .writeBackArguments()
                .forEach((name, term) ->
                        arguments.put(name, Condition.recorded(term).value(call)));
        return new CallForm(
                view.dialect(),
                operator,
                List.copyOf(arguments.keySet()),
                new ArrayList<>(arguments.values()),
                Collections.singletonList(whole),
                false,
                Set.of(),
                view.lineage().then(List.of(operator)));
    }

    private void viewAgain(Alias view) {
        Operation viewing = functional.operations().get(view.view);
        int viewed = viewing.valuesOf(viewing.form().semantics().views())[0];
        int base = Objects.requireNonNull(view.base).current;
        int[] results = new int[viewing.results().length];
        Arrays.fill(results, -1);
        view.current = newVersion(view);
        view.seen = view.owner.writes;
        results[view.result] = view.current;
        functional.add(viewing.reading(value -> value == viewed ? base : value).giving(results));
    }

    private int newVersion(Alias alias) {
        SavedValue value = functional.saved(alias.first);
        return functional.define(new SavedValue(value.name() + "/written" + ++versions, value.type(), null));
    }

    private void addDeclared(Map<String, String> updates) {
        Map<String, SavedCall> producers = new HashMap<>();
        for (Operation operation : updates.isEmpty() ? List.<Operation>of() : saved.operations()) {
            for (int result : operation.results()) {
                producers.put(result < 0 ? "" : functional.saved(result).name(), operation.origin());
            }
        }
        for (int input = 0; !updates.isEmpty() && isInput(input); input++) {
            String output = updates.get(functional.saved(input).name());
            if (output != null) {
                writers.computeIfAbsent(input, unused -> new ArrayList<>())
                        .addAll(Stream.ofNullable(producers.get(output)).toList());
            }
        }
    }

    private boolean isInput(int value) {
        return value < saved.inputs().size();
    }

    private Alias aliasOf(int value) {
        Alias alias = aliases[value];
        if (alias == null) {
            alias = new Alias(null, value, -1, 0);
            aliases[value] = alias;
        }
        return alias;
    }
}
