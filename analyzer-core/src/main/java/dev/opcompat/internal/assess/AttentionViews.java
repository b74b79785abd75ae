package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PyTorch's decomposition of fused attention lays the result out in memory with the sequence outermost, unlike the
 * kernel that was traced. A later view that was valid when it was saved may then be impossible, and lowering raises.
 */
final class AttentionViews {
    private static final String ATTENTION = "scaled_dot_product_attention";

    private static final String REASON =
            "Lowering lays the result of " + ATTENTION + " out in another order, which cannot be viewed in this shape.";
    private static final String ADVICE =
            "Call .clone(memory_format=torch.contiguous_format) just before it. Export drops a"
                    + " .contiguous() there, as the result looks contiguous already.";

    /** When PyTorch picks its fused CPU kernel. Its plain one keeps its layout when it is decomposed. */
    private static final Condition FUSED = Condition.parse("rank(query) == 4 and rank(key) == 4 and not dropout_p > 0"
            + " and size(query, -1) == size(value, -1) and size(query, 0) == size(key, 0)"
            + " and rank(attn_mask) != 3 and not trainable(attn_mask)");

    private static final Set<String> VIEWS = Set.of("view", "view_as", "unflatten", "squeeze", "unsqueeze");
    private static final Set<String> RESHAPES = Set.of("reshape", "reshape_as", "flatten");
    private static final Set<String> KEEP_THE_ORDER =
            Set.of("add", "add_", "alias", "detach", "div", "div_", "dropout", "mul", "mul_", "sub", "to", "type_as");

    private record Layouts(Strides saved, Strides lowered) {}

    private final List<String> broken;
    private final Map<Operator, List<Site>> failing = new LinkedHashMap<>();

    private AttentionViews(List<String> broken) {
        this.broken = broken;
    }

    static List<Finding> findings(Judgement judgement, Profile profile) {
        AttentionViews views = new AttentionViews(profile.traits().brokenByAttention());
        if (!views.broken.isEmpty() && callsAttention(judgement.flow())) {
            views.follow(judgement);
        }
        List<Finding> findings = new ArrayList<>();
        for (List<Site> calls : views.failing.values()) {
            findings.add(Blockers.at(calls, FindingKind.LOWERING_FAILS, REASON, ADVICE));
        }
        return findings;
    }

    private static boolean callsAttention(Dataflow flow) {
        for (CallForm form : flow.forms()) {
            if (form.operator().name().equals(ATTENTION)) {
                return true;
            }
        }
        return false;
    }

    private void follow(Judgement judgement) {
        Dataflow flow = judgement.flow();
        Map<Integer, Layouts> followed = new HashMap<>();
        for (int index = 0; index < flow.sites().size(); index++) {
            Site site = flow.sites().get(index);
            for (Dataflow body : site.bodies()) {
                follow(judgement.ofBody(body));
            }
            boolean isUnary = site.results().length == 1
                    && site.results()[0] >= 0
                    && site.inputs().length > 0
                    && site.inputs()[0].length == 1;
            if (!isUnary || !(flow.type(site.results()[0]) instanceof ValueType.Tensor result)) {
                continue;
            }
            Layouts before = followed.get(site.inputs()[0][0]);
            Layouts after = site.form().operator().name().equals(ATTENTION)
                    ? ofAttention(site.form(), result)
                    : before == null ? null : after(site, before, exampleSizes(result));
            if (after != null) {
                followed.put(site.results()[0], after);
            }
        }
    }

    private static @Nullable Layouts ofAttention(CallForm form, ValueType.Tensor result) {
        List<Long> sizes = exampleSizes(result);
        if (sizes.size() != 4 || !FUSED.holds(form.in(CallForm.Setting.PLAIN))) {
            return null;
        }
        List<Integer> saved = result.order() == ValueType.Order.HEADS_INNER ? List.of(0, 2, 1, 3) : List.of(0, 1, 2, 3);
        return new Layouts(Strides.dense(sizes, saved), Strides.dense(sizes, List.of(2, 0, 1, 3)));
    }

    /** Null where the result gets memory of its own, in the usual order. */
    private @Nullable Layouts after(Site site, Layouts before, List<Long> sizes) {
        Operator operator = site.form().operator();
        String name = operator.name();
        if (sizes.isEmpty() || !operator.namespace().equals("aten")) {
            return null;
        }
        if (VIEWS.contains(name) || RESHAPES.contains(name)) {
            Strides saved = before.saved().viewedAs(sizes);
            Strides lowered = before.lowered().viewedAs(sizes);
            if (saved != null && lowered == null && broken.contains(VIEWS.contains(name) ? "view" : "reshape")) {
                failing.computeIfAbsent(operator, unused -> new ArrayList<>()).add(site);
            }
            return saved == null || lowered == null ? null : new Layouts(saved, lowered);
        }
        List<Integer> dims = permutationOf(site.form(), before.saved().sizes().size());
        if (dims != null) {
            return new Layouts(before.saved().permuted(dims), before.lowered().permuted(dims));
        }
        return KEEP_THE_ORDER.contains(name) && sizes.equals(before.saved().sizes()) ? before : null;
    }

    private static @Nullable List<Integer> permutationOf(CallForm form, int rank) {
        String name = form.operator().name();
        List<@Nullable Object> rest = form.values().subList(1, form.values().size());
        List<?> given = name.equals("permute") && rest.size() == 1 && rest.get(0) instanceof List<?> list ? list : rest;
        List<Integer> dims = new ArrayList<>();
        for (Object dim : given) {
            if (!(dim instanceof Long number)) {
                return null;
            }
            dims.add(Math.floorMod(number, rank));
        }
        if (name.equals("transpose") && dims.size() == 2) {
            List<Integer> swapped = new ArrayList<>();
            for (int dim = 0; dim < rank; dim++) {
                swapped.add(dim);
            }
            Collections.swap(swapped, dims.get(0), dims.get(1));
            return swapped;
        }
        return name.equals("permute") && dims.size() == rank ? dims : null;
    }

    /** Empty if the tensor has no elements, or a size that depends on data. */
    private static List<Long> exampleSizes(ValueType.Tensor tensor) {
        List<Long> sizes = new ArrayList<>();
        for (Size size : tensor.sizes()) {
            Long example = size instanceof Size.Static fixed ? (Long) fixed.value() : ((Size.Symbolic) size).hint();
            if (example == null || example < 1) {
                return List.of();
            }
            sizes.add(example);
        }
        return sizes;
    }
}
