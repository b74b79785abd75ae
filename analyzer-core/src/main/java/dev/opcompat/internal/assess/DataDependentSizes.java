package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.program.Range;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sizes that depend on a tensor's data, and that a device runtime cannot plan its memory with. */
enum DataDependentSizes {
    UNBOUNDED(
            FindingKind.UNBOUNDED_SIZE,
            "The size of its result depends on data and has no upper bound, so no memory can be planned for it.",
            "Bound the size in the model, as in torch._check(count <= 1000), and give every dynamic dimension a max."),
    /** ExecuTorch sorts a tensor's strides to find its order in memory, and such a size is a factor of some. */
    MAYBE_EMPTY_INSIDE(
            FindingKind.LOWERING_FAILS,
            "An inner size of its result depends on data and may be 0, so lowering cannot tell its order in memory.",
            "Promise that it is not empty, as in torch._check(count >= 1), or make it the first dimension.");

    private final FindingKind kind;
    private final String reason;
    private final String advice;

    DataDependentSizes(FindingKind kind, String reason, String advice) {
        this.kind = kind;
        this.reason = reason;
        this.advice = advice;
    }

    static List<Finding> findings(Judgement judgement) {
        List<Finding> findings = new ArrayList<>();
        for (DataDependentSizes fault : values()) {
            Map<Operator, List<Site>> found = new LinkedHashMap<>();
            fault.collect(judgement, found);
            for (Map.Entry<Operator, List<Site>> calls : found.entrySet()) {
                findings.add(Blockers.at(calls.getValue(), fault.kind, fault.reason, fault.advice));
            }
        }
        return findings;
    }

    /** Only the call that such a size starts at is to blame. */
    private void collect(Judgement judgement, Map<Operator, List<Site>> found) {
        Dataflow flow = judgement.flow();
        for (int index = 0; index < flow.sites().size(); index++) {
            Site site = flow.sites().get(index);
            if (judgement.outcome(index) == null) {
                continue;
            }
            if (isIn(site.results(), flow) && !inherits(site, flow)) {
                found.computeIfAbsent(site.form().operator(), unused -> new ArrayList<>())
                        .add(site);
            }
            for (Dataflow body : site.bodies()) {
                collect(judgement.ofBody(body), found);
            }
        }
    }

    private boolean inherits(Site site, Dataflow flow) {
        for (int[] argument : site.inputs()) {
            if (isIn(argument, flow)) {
                return true;
            }
        }
        return false;
    }

    private boolean isIn(int[] values, Dataflow flow) {
        for (int value : values) {
            if (value >= 0 && flow.type(value) instanceof ValueType.Tensor tensor) {
                for (int dim = 0; dim < tensor.rank(); dim++) {
                    if (tensor.sizes().get(dim) instanceof Size.Symbolic size
                            && size.hint() == null
                            && holds(size.range(), dim)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private boolean holds(Range range, int dim) {
        return switch (this) {
            case UNBOUNDED -> range.max() == null;
            case MAYBE_EMPTY_INSIDE -> dim > 0 && (range.min() == null || range.min() < 1);
        };
    }
}
