package dev.opcompat.internal.excerpt;

import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.report.Excerpt;
import dev.opcompat.report.Excerpt.Role;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the nodes and edges around one saved call, then folds what a small picture has no room for. */
final class ExcerptDraft {
    private static final int MOST_BEFORE = 4;
    private static final int MOST_AFTER = 3;
    private static final int MOST_UNFOLDED_STEPS = 4;
    private static final int MOST_BLAMED_STEPS = 3;

    private record Edge(NodeDraft source, NodeDraft reader, String type) {}

    private final Wiring wiring;
    private final Refusals refusals;
    /** By saved call, by value, or by the name of an argument. */
    private final Map<Object, NodeDraft> before = new LinkedHashMap<>();

    private final Map<Operation, NodeDraft> steps = new LinkedHashMap<>();
    private final Map<SavedCall, NodeDraft> after = new LinkedHashMap<>();
    private final NodeDraft output = new NodeDraft(Role.OUTPUT, "");
    private final List<Edge> edges = new ArrayList<>();
    private final Map<NodeDraft, NodeDraft> foldedInto = new HashMap<>();

    /** The calls are all that one saved call is lowered to. */
    ExcerptDraft(Wiring wiring, Refusals refusals, List<Operation> calls) {
        this.wiring = wiring;
        this.refusals = refusals;
        BitSet results = new BitSet();
        for (Operation call : calls) {
            NodeDraft step = new NodeDraft(Role.STEP, call.operator().toString());
            step.worsen(refusals.severityOf(call));
            steps.put(call, step);
            Arrays.stream(call.operands()).forEach(value -> connect(value, step));
            Arrays.stream(call.results()).filter(value -> value >= 0).forEach(results::set);
            if (wiring.graph().valueCount() == 0) {
                connectArguments(call.form(), step);
            }
        }
        for (Operation reader : wiring.readersOf(results)) {
            if (!steps.containsKey(reader)) {
                NodeDraft node = neighbour(reader, after);
                Arrays.stream(reader.operands()).filter(results::get).forEach(value -> connect(value, node));
            }
        }
        Arrays.stream(wiring.graph().outputs()).filter(results::get).forEach(value -> connect(value, output));
    }

    private void connect(int value, NodeDraft reader) {
        NodeDraft source = sourceOf(value);
        if (source != null) {
            edges.add(new Edge(source, reader, wiring.typeOf(value)));
        }
    }

    /** Null for a constant that the lowering made up, such as the 1 of an addition. */
    private @Nullable NodeDraft sourceOf(int value) {
        Operation producer = wiring.producerOf(value);
        SavedValue saved = wiring.graph().saved(value);
        if (producer != null) {
            if (steps.containsKey(producer)) {
                return steps.get(producer);
            }
            // Arithmetic on sizes is neither refused nor part of what a backend compiles.
            boolean isNumber = wiring.isNumber(value) && refusals.severityOf(producer) == null;
            return isNumber
                    ? before.computeIfAbsent(
                            value,
                            key -> new NodeDraft(
                                    Role.NUMBER, producer.operator().toString()))
                    : neighbour(producer, before);
        }
        if (saved == null) {
            return null;
        }
        boolean isInput = value < wiring.graph().inputs().size() && !saved.isWeight();
        return before.computeIfAbsent(value, key -> new NodeDraft(isInput ? Role.INPUT : Role.CONSTANT, saved.name()));
    }

    /** It has the name that the user knows. Unless all of it is taken, it also names the step that touches ours. */
    private NodeDraft neighbour(Operation call, Map<? super SavedCall, NodeDraft> side) {
        NodeDraft node = side.computeIfAbsent(
                call.origin(),
                key -> new NodeDraft(Role.NEIGHBOUR, call.origin().operator().toString()));
        if (!refusals.takesWhole(call.origin())) {
            node.touchWith(call.operator().toString(), refusals.severityOf(call));
        }
        return node;
    }

    /** In a graph whose calls are not joined, a call's own arguments and results are all that can be shown. */
    private void connectArguments(CallForm form, NodeDraft step) {
        if (form.is(CallForm.Mark.PARTIAL)) {
            return;
        }
        for (int at = 0; at < form.names().size(); at++) {
            String name = form.names().get(at);
            for (Object value : Call.leaves(form.values().get(at))) {
                String type = Wiring.describe(value);
                if (!type.isEmpty()) {
                    edges.add(new Edge(
                            before.computeIfAbsent(name, key -> new NodeDraft(Role.INPUT, name)), step, type));
                }
            }
        }
        form.results().forEach(result -> edges.add(new Edge(step, output, Wiring.describe(result))));
    }

    /** Whether anything leads to the call or from it. */
    boolean hasEdges() {
        return !edges.isEmpty();
    }

    /** The blamed steps get the finding's severity, and are the ones that stay unfolded. */
    Excerpt finish(Map<Operation, Refusal> blamed, Severity severity) {
        Set<NodeDraft> shown = new HashSet<>();
        Set<String> operators = new HashSet<>();
        steps.forEach((call, step) -> {
            Refusal refusal = blamed.get(call);
            if (refusal != null) {
                String later = Refusals.laterOperator(call, refusal);
                step.blame(severity, later);
                if (shown.size() < MOST_BLAMED_STEPS && operators.add(call.operator() + " " + later)) {
                    shown.add(step);
                }
            }
        });
        // Refused neighbours stand next to the steps, so that the backend's part ends and resumes as seldom as it can.
        List<NodeDraft> nodes = new ArrayList<>(sources());
        nodes.sort(Comparator.comparing((NodeDraft node) -> node.role() == Role.NEIGHBOUR)
                .thenComparing(NodeDraft::isRefused));
        nodes.addAll(steps.size() <= MOST_UNFOLDED_STEPS ? steps.values() : foldedBetween(shown));
        List<NodeDraft> readers = new ArrayList<>(after.values());
        readers.sort(Comparator.comparing(NodeDraft::isRefused).reversed());
        nodes.addAll(atMost(MOST_AFTER, readers, Role.NEIGHBOUR));
        if (edges.stream().anyMatch(edge -> edge.reader().equals(output))) {
            nodes.add(output);
        }
        edges.forEach(edge -> standIn(edge.reader()).read(standIn(edge.source()), edge.type()));
        return new Excerpt(nodes.stream().map(node -> node.in(nodes)).toList());
    }

    /** Calls are kept before inputs, and those before constants and numbers. */
    private List<NodeDraft> sources() {
        List<Role> kept = List.of(Role.NEIGHBOUR, Role.INPUT, Role.CONSTANT, Role.NUMBER);
        List<NodeDraft> sources = new ArrayList<>(before.values());
        sources.sort(Comparator.comparingInt(node -> kept.indexOf(node.role())));
        return atMost(MOST_BEFORE, sources, Role.INPUT);
    }

    private List<NodeDraft> atMost(int most, List<NodeDraft> nodes, Role ofTheRest) {
        if (nodes.size() <= most) {
            return nodes;
        }
        List<NodeDraft> fewer = new ArrayList<>(nodes.subList(0, most - 1));
        fewer.add(fold(nodes.subList(most - 1, nodes.size()), ofTheRest));
        return fewer;
    }

    private Set<NodeDraft> foldedBetween(Set<NodeDraft> shown) {
        List<NodeDraft> all = List.copyOf(steps.values());
        Set<NodeDraft> fewer = new LinkedHashSet<>();
        int start = 0;
        for (int at = 0; at <= all.size(); at++) {
            if (at == all.size() || shown.contains(all.get(at))) {
                List<NodeDraft> between = all.subList(start, at);
                fewer.addAll(between.size() > 1 ? List.of(fold(between, Role.STEP)) : between);
                fewer.addAll(all.subList(at, Math.min(at + 1, all.size())));
                start = at + 1;
            }
        }
        return fewer;
    }

    private NodeDraft fold(List<NodeDraft> several, Role role) {
        NodeDraft folded = NodeDraft.folding(role, several);
        several.forEach(node -> foldedInto.put(node, folded));
        return folded;
    }

    private NodeDraft standIn(NodeDraft node) {
        return foldedInto.getOrDefault(node, node);
    }
}
