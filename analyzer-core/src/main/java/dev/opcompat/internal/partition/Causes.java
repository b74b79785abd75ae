package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.internal.program.Location;
import dev.opcompat.report.Segment;
import dev.opcompat.report.Segment.Cause;
import dev.opcompat.report.SourceLine;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which calls an engine could hold, and why each other call stays outside. */
final class Causes {
    private record Place(String module, @Nullable SourceLine source) {}

    private final PartitionGraph graph;
    private final Set<Operator> excluded;

    // Layers repeat, and this is slow to work out.
    private final IdentityHashMap<Location, Place> places = new IdentityHashMap<>();

    Causes(PartitionGraph graph, Set<Operator> excluded) {
        this.graph = graph;
        this.excluded = excluded;
    }

    /** The supported calls, were the given operator supported too. A getitem follows the call that it picks from. */
    BitSet supported(@Nullable Operator granted) {
        BitSet supported = new BitSet();
        for (int index = 0; index < graph.calls().size(); index++) {
            PartitionCall call = graph.calls().get(index);
            boolean follows =
                    !graph.dag().isGetitem(index) || supported.get(graph.dag().inputs(index)[0]);
            supported.set(index, follows && (!isRefused(call) || call.operator().equals(granted)));
        }
        return supported;
    }

    boolean isRefused(PartitionCall call) {
        return call.refusal() != null || excluded.contains(call.operator());
    }

    /** Describes a call that is in no engine. The size is its block's. */
    Segment.Call explain(int index, int size, int minBlockSize) {
        PartitionCall call = graph.calls().get(index);
        PartitionCall deciding = graph.dag().isGetitem(index) && !isRefused(call)
                ? graph.calls().get(graph.dag().inputs(index)[0])
                : call;
        Refusal refusal = deciding.refusal();
        if (excluded.contains(deciding.operator())) {
            return describe(call, Cause.EXCLUDED, deciding.operator() + " is among the torch-executed operators.");
        } else if (refusal != null) {
            return describe(call, causeOf(refusal), refusal.reason());
        }
        String reason = "Its block has a size of " + size + ", and the minimum is " + minBlockSize + ".";
        return describe(call, Cause.BLOCK_TOO_SMALL, reason);
    }

    private Segment.Call describe(PartitionCall call, Cause cause, String reason) {
        Place place =
                places.computeIfAbsent(call.origin().node().location(), at -> new Place(at.module(), at.source()));
        return new Segment.Call(
                call.name(),
                call.operator(),
                call.origin().node().operator(),
                cause,
                reason,
                place.module(),
                place.source());
    }

    private static Cause causeOf(Refusal refusal) {
        return switch (refusal.kind()) {
            case NO_CONVERTER -> Cause.NO_CONVERTER;
            case CONDITION_NOT_MET -> Cause.CONDITION_NOT_MET;
            case DYNAMIC_SHAPE -> Cause.DYNAMIC_SHAPE;
            case FORBIDDEN -> Cause.EXCLUDED;
            case UNRECORDED -> Cause.UNRECORDED;
            default -> Cause.FAILS;
        };
    }
}
