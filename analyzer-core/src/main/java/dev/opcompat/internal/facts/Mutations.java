package dev.opcompat.internal.facts;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.report.Mutation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the inputs and weights that a call changes. A functionalized program declares them. One saved as it was exported
 * does not, so its in-place calls are followed back through views to the placeholders.
 */
final class Mutations {
    /** ATen operators whose result shares memory with their first argument. */
    private static final Set<String> VIEWS = Set.of(
            ("_unsafe_view alias as_strided chunk contiguous detach detach_ diagonal expand expand_as flatten movedim mT"
                            + " narrow numpy_T permute reshape reshape_as select slice split split_with_sizes squeeze"
                            + " swapaxes t tensor_split transpose unbind unflatten unfold unsqueeze view view_as"
                            + " view_as_complex view_as_real")
                    .split(" "));

    /** Normalizations that update their running statistics, with the flag that makes them do so. */
    private static final Map<String, String> UPDATES_STATISTICS = Map.of(
            "batch_norm", "training",
            "native_batch_norm", "training",
            "_native_batch_norm_legit", "training",
            "instance_norm", "use_input_stats");

    /** The placeholders changed, by value name. */
    private final Set<String> changed = new HashSet<>();

    private Mutations() {}

    static List<Mutation> of(Program program) {
        Signature signature = program.signature();
        Map<String, String> owners = new HashMap<>();
        for (Signature.Input input : signature.inputs()) {
            owners.put(input.name(), input.name());
        }
        Mutations finder = new Mutations();
        finder.follow(program.graph(), owners);

        Set<String> declaredInputs = new HashSet<>();
        Set<String> declaredWeights = new HashSet<>();
        for (Signature.Output output : signature.outputs()) {
            switch (output.role()) {
                case INPUT_MUTATION -> declaredInputs.add(output.target());
                case BUFFER_MUTATION, PARAMETER_MUTATION -> declaredWeights.add(output.target());
                default -> {}
            }
        }
        List<Mutation> mutations = new ArrayList<>();
        for (Signature.Input input : signature.inputs()) {
            Mutation.Kind kind = kind(input.role());
            Set<String> declared = input.role().isWeight() ? declaredWeights : declaredInputs;
            if (kind != null && (finder.changed.contains(input.name()) || declared.contains(input.target()))) {
                mutations.add(new Mutation(kind, input.target()));
            }
        }
        return mutations;
    }

    private static Mutation.@Nullable Kind kind(Signature.InputRole role) {
        return switch (role) {
            case USER -> Mutation.Kind.INPUT;
            case PARAMETER -> Mutation.Kind.PARAMETER;
            case BUFFER -> Mutation.Kind.BUFFER;
            case CONSTANT -> Mutation.Kind.CONSTANT;
            case OBJECT, TOKEN, UNKNOWN -> null;
        };
    }

    /** Walks a graph, given the placeholder whose memory each of its values shares. */
    private void follow(Graph graph, Map<String, String> owners) {
        for (Node node : graph.nodes()) {
            Operator operator = node.operator();
            if (operator.isHigherOrder()) {
                followRegion(node, owners);
            } else if (operator.namespace().equals("aten") && !node.arguments().isEmpty()) {
                Argument first = node.arguments().get(0).value();
                boolean inPlace = isInPlace(operator.name());
                if (inPlace) {
                    change(first, owners);
                }
                if ((inPlace || VIEWS.contains(operator.name())) && first instanceof Argument.Value source) {
                    String owner = owners.get(source.name());
                    if (owner != null) {
                        node.outputs().forEach(output -> owners.put(output.name(), owner));
                    }
                }
                change(node.argument("out"), owners);
                String flag = UPDATES_STATISTICS.get(operator.name());
                if (flag != null && node.argument(flag) instanceof Argument.Bool updates && updates.value()) {
                    change(node.argument("running_mean"), owners);
                    change(node.argument("running_var"), owners);
                }
            }
        }
    }

    /** A no_grad or autocast region takes its graph's inputs as its last arguments. Branches may not mutate. */
    private void followRegion(Node node, Map<String, String> owners) {
        if (!node.operator().name().startsWith("wrap_with_")) {
            return;
        }
        for (Argument.Subgraph region : node.subgraphs()) {
            List<Argument> inputs = region.graph().inputs();
            int offset = node.arguments().size() - inputs.size();
            Map<String, String> inner = new HashMap<>();
            for (int i = 0; offset >= 0 && i < inputs.size(); i++) {
                if (inputs.get(i) instanceof Argument.Value input
                        && node.arguments().get(offset + i).value() instanceof Argument.Value operand
                        && owners.containsKey(operand.name())) {
                    inner.put(input.name(), owners.get(operand.name()));
                }
            }
            follow(region.graph(), inner);
        }
    }

    /** {@code add_} and {@code __iand__} change data; {@code __and__} and {@code detach_} do not. */
    private static boolean isInPlace(String name) {
        if (name.endsWith("__")) {
            return name.startsWith("__i");
        }
        return name.endsWith("_") && !name.equals("detach_") && !name.equals("requires_grad_");
    }

    private void change(@Nullable Argument argument, Map<String, String> owners) {
        if (argument instanceof Argument.Items list) {
            list.items().forEach(item -> change(item, owners));
        } else if (argument instanceof Argument.Value value && owners.containsKey(value.name())) {
            changed.add(owners.get(value.name()));
        }
    }
}
