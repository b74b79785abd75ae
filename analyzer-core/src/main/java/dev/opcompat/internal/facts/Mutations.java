package dev.opcompat.internal.facts;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.NamedArgument;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.ValueType;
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
            ("_unsafe_view adjoint alias as_strided broadcast_to chunk conj contiguous detach detach_ diagonal dsplit"
                            + " expand expand_as flatten hsplit imag linalg_diagonal mH mT matrix_H moveaxis movedim"
                            + " narrow numpy_T permute positive ravel real requires_grad_ reshape reshape_as resolve_conj"
                            + " resolve_neg select slice split split_with_sizes squeeze swapaxes swapdims t tensor_split"
                            + " transpose unbind unflatten unfold unsqueeze view view_as view_as_complex view_as_real"
                            + " vsplit")
                    .split(" "));

    /** ATen operators that change positional arguments, though their names do not end in an underscore. */
    private static final Set<String> UPDATES_ARGUMENTS = Set.of(
            "_batch_norm_with_update",
            "_fused_moving_avg_obs_fq_helper",
            "fused_moving_avg_obs_fake_quant",
            "rrelu_with_noise");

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

        finder.changed.addAll(signature.changedValues());
        List<Mutation> mutations = new ArrayList<>();
        for (Signature.Input input : signature.inputs()) {
            Mutation.Kind kind = kind(input.role());
            if (kind != null && finder.changed.contains(input.name())) {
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
                followCall(node, graph, owners);
            }
        }
    }

    private void followCall(Node node, Graph graph, Map<String, String> owners) {
        String name = node.operator().name();
        Argument first = node.arguments().get(0).value();
        boolean inPlace = isInPlace(name);
        if (inPlace) {
            change(first, owners);
        }
        String owner = ownerOf(first, owners);
        if (owner != null && (inPlace || VIEWS.contains(name) || convertsNothing(node, graph) || dropsNothing(node))) {
            for (Argument.Value output : node.outputs()) {
                owners.put(output.name(), owner);
            }
        }
        change(node.argument("out"), owners);
        if (UPDATES_ARGUMENTS.contains(name) || passesOwnedByKeyword(node, owners)) {
            changeAsDeclared(node, owners);
        }
        String flag = UPDATES_STATISTICS.get(name);
        if (flag != null && node.argument(flag) instanceof Argument.Bool updates && updates.value()) {
            change(node.argument("running_mean"), owners);
            change(node.argument("running_var"), owners);
        }
    }

    /** A conversion to the type that a tensor has already gives back that tensor. */
    private static boolean convertsNothing(Node node, Graph graph) {
        String name = node.operator().name();
        if (!(name.equals("to") || name.equals("type_as"))
                || (node.argument("copy") instanceof Argument.Bool copy && copy.value())
                || !(node.arguments().get(0).value() instanceof Argument.Value source)) {
            return false;
        }
        ValueType.Tensor from = graph.tensor(source.name());
        return from != null
                && node.result() instanceof Argument.Value result
                && graph.type(result.name()) instanceof ValueType.Tensor to
                && from.dtype() == to.dtype()
                && from.device().equals(to.device())
                && from.order() == to.order();
    }

    /** Outside training a dropout gives back its input. */
    private static boolean dropsNothing(Node node) {
        String name = node.operator().name();
        return name.endsWith("dropout")
                && !name.startsWith("native_")
                && node.argument("train") instanceof Argument.Bool train
                && !train.value();
    }

    /** An out variant with several results takes them by keyword, under names of its own. */
    private static boolean passesOwnedByKeyword(Node node, Map<String, String> owners) {
        for (NamedArgument argument : node.arguments()) {
            if (argument.keyword() && ownerOf(argument.value(), owners) != null) {
                return true;
            }
        }
        return false;
    }

    /** Only for the few calls that need it, since loading the catalog would slow every start. */
    private void changeAsDeclared(Node node, Map<String, String> owners) {
        CatalogEntry entry = Catalog.bundled().find(node.operator()).orElse(null);
        if (entry != null) {
            for (Schema.Argument declared : entry.schema().arguments()) {
                if (declared.type().isMutable()) {
                    change(node.argument(declared.name()), owners);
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
                share(inputs.get(i), ownerOf(node.arguments().get(offset + i).value(), owners), inner);
            }
            follow(region.graph(), inner);
            List<Argument> outputs = region.graph().outputs();
            List<Argument> results =
                    node.result() instanceof Argument.Items tuple ? tuple.items() : List.of(node.result());
            for (int i = 0; i < Math.min(results.size(), outputs.size()); i++) {
                share(results.get(i), ownerOf(outputs.get(i), inner), owners);
            }
        }
    }

    private static @Nullable String ownerOf(Argument argument, Map<String, String> owners) {
        return argument instanceof Argument.Value value ? owners.get(value.name()) : null;
    }

    private static void share(Argument argument, @Nullable String owner, Map<String, String> owners) {
        if (owner != null && argument instanceof Argument.Value value) {
            owners.put(value.name(), owner);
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
