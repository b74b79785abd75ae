package dev.opcompat.internal.partition;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.PartitionOptions;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.internal.profile.OperatorNames;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.StageSettings.Partitioning;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Partition.Partitioner;
import dev.opcompat.report.Partition.Settings;
import dev.opcompat.report.Partition.Unsupported;
import dev.opcompat.report.Segment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Partitions programs as one backend would, with one choice of settings. */
public final class Forecaster {
    /** For a backend that builds no engines, where one stands for a run of calls that it takes. */
    private static final Partitioning RUNS = new Partitioning(Partitioner.FAST.id(), 1, "_run_on_acc_", "_run_on_gpu_");

    private final Profile profile;
    private final Partitioning partitioning;
    private final boolean lowered;
    private final Settings settings;

    /**
     * Fills in the backend's defaults.
     *
     * @throws OpcompatException if PyTorch has no operator of an excluded name
     */
    Forecaster(Profile profile, PartitionOptions options) {
        this.partitioning =
                Objects.requireNonNullElse(profile.converting().settings().partition(), RUNS);
        Partitioner own =
                partitioning.partitioner().equals(Partitioner.GLOBAL.id()) ? Partitioner.GLOBAL : Partitioner.FAST;
        this.profile = profile;
        this.lowered = options.lowered();
        this.settings = new Settings(
                Objects.requireNonNullElse(options.partitioner(), own),
                Objects.requireNonNullElse(options.minBlockSize(), partitioning.minBlockSize()),
                resolve(options.torchExecutedOps(), profile),
                options.requireFullCompilation(),
                options.assumeDynamicShapeSupport());
    }

    /** One for each profile that builds engines, by its id; none if there are no options. */
    public static Map<String, Forecaster> byBackend(List<Profile> profiles, @Nullable PartitionOptions options) {
        Map<String, Forecaster> forecasters = new TreeMap<>();
        for (Profile profile : profiles) {
            if (options != null && profile.buildsEngines()) {
                forecasters.put(profile.id(), new Forecaster(profile, options));
            }
        }
        return forecasters;
    }

    private static List<Operator> resolve(List<String> names, Profile profile) {
        if (names.isEmpty()) {
            return List.of();
        }
        OperatorNames known = new OperatorNames(profile.operators());
        Set<Operator> operators = new TreeSet<>();
        for (String name : names) {
            try {
                operators.addAll(known.matching(name));
            } catch (OpcompatException e) {
                throw new OpcompatException("Among the torch-executed operators: " + e.getMessage(), e);
            }
        }
        return List.copyOf(operators);
    }

    Profile profile() {
        return profile;
    }

    /** The function lowers the program. */
    public Partition forecast(ModelGraph model, Function<Conversion, LoweredGraph> lowering) {
        LoweredGraph result = lowering.apply(new Conversion(profile, !lowered, settings.assumeDynamicShapeSupport()));
        PartitionGraph graph = PartitionGraph.of(result, profile.converting());
        Causes causes = new Causes(graph, Set.copyOf(settings.torchExecutedOps()));
        BitSet supported = causes.supported(null);
        Blocks blocks = Blocks.propose(graph.dag(), supported, settings.partitioner());
        int minBlockSize = minBlockSize(graph, supported);
        List<Segment> segments = Segments.of(graph, blocks, minBlockSize, causes, partitioning);
        return new Partition(
                settings,
                !lowered,
                graph.calls().size(),
                supported.cardinality(),
                segments,
                unsupported(graph, causes, supported, blocks),
                BlockSizes.sweep(blocks),
                BlockSizes.recommendations(blocks, minBlockSize),
                new Warnings(profile, settings, model, result.diagnostics(), graph, blocks)
                        .all(supported, minBlockSize));
    }

    /** A graph that has to be compiled in full, and can be, becomes an engine however small it is. */
    private int minBlockSize(PartitionGraph graph, BitSet supported) {
        boolean full = supported.cardinality() == graph.calls().size();
        return settings.requireFullCompilation() && full ? 1 : settings.minBlockSize();
    }

    /** Partitions once more for each unsupported operator, as if it were supported. */
    private List<Unsupported> unsupported(PartitionGraph graph, Causes causes, BitSet supported, Blocks blocks) {
        Map<Operator, Integer> counts = new TreeMap<>();
        for (int call = supported.nextClearBit(0);
                call < graph.calls().size();
                call = supported.nextClearBit(call + 1)) {
            // A getitem stays outside only because the call that it picks from does.
            if (causes.isRefused(graph.calls().get(call))) {
                counts.merge(graph.calls().get(call).operator(), 1, Integer::sum);
            }
        }
        int engines = blocks.engines(settings.minBlockSize()).size();
        int inEngines = blocks.callsInEngines(settings.minBlockSize());
        List<Unsupported> all = new ArrayList<>();
        counts.forEach((operator, count) -> {
            BitSet granted = causes.supported(operator);
            Blocks then = Blocks.propose(graph.dag(), granted, settings.partitioner());
            int size = minBlockSize(graph, granted);
            int saved = engines - then.engines(size).size();
            boolean impure = Semantics.of(operator).impure();
            all.add(new Unsupported(operator, count, impure, saved, then.callsInEngines(size) - inEngines));
        });
        // An operator whose support makes a new engine out of small blocks ranks by the calls that it wins.
        all.sort(Comparator.comparingInt((Unsupported each) -> Math.max(each.enginesSaved(), 0))
                .thenComparingInt(Unsupported::operatorsGained)
                .reversed());
        return all;
    }
}
