package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;
import java.util.Locale;

/**
 * How a backend would split one program into engines and the parts that fall back.
 *
 * @param estimate true if the graph was lowered as the profile predicts; false if it was taken as it is
 * @param totalOperators the calls of the lowered main graph, with each {@code getitem} that is used
 * @param supportedOperators those that an engine could hold, whether or not one does
 * @param segments in execution order; every call is in exactly one
 * @param unsupported with the one to fix first at the top
 * @param blockSizes what each minimum block size would give, from 1 up
 * @param recommendations none if no engine is built
 * @param warnings sentences for the user
 */
public record Partition(
        Settings settings,
        boolean estimate,
        int totalOperators,
        int supportedOperators,
        List<Segment> segments,
        List<Unsupported> unsupported,
        List<BlockSize> blockSizes,
        List<Recommendation> recommendations,
        List<String> warnings) {

    public Partition {
        segments = List.copyOf(segments);
        unsupported = List.copyOf(unsupported);
        blockSizes = List.copyOf(blockSizes);
        recommendations = List.copyOf(recommendations);
        warnings = List.copyOf(warnings);
    }

    /** The way to group supported calls. */
    public enum Partitioner {
        /** Takes turns: all supported calls that are ready, then all unsupported ones. */
        FAST,
        /** Merges supported calls, connected or not, unless that makes a cycle. */
        GLOBAL;

        /** The spelling in options and JSON. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The settings that were in force, with the backend's defaults filled in.
     *
     * @param torchExecutedOps operators kept out of engines on purpose
     */
    public record Settings(
            Partitioner partitioner,
            int minBlockSize,
            List<Operator> torchExecutedOps,
            boolean requireFullCompilation,
            boolean assumeDynamicShapeSupport) {

        public Settings {
            torchExecutedOps = List.copyOf(torchExecutedOps);
        }
    }

    /**
     * An operator of the lowered graph that no engine can hold.
     *
     * @param calls its unsupported calls
     * @param impure whether it mutates, asserts or draws random numbers; Torch-TensorRT 2.13 leaves those out of its own list
     * @param enginesSaved how many fewer engines there would be if it alone were supported; negative if more
     * @param operatorsGained how many more calls would then be in engines
     */
    public record Unsupported(Operator operator, int calls, boolean impure, int enginesSaved, int operatorsGained) {}

    /**
     * The result of every minimum block size in a range.
     *
     * @param to inclusive; beyond the last range no engine is built
     * @param operators the calls in engines
     */
    public record BlockSize(int from, int to, int engines, int operators) {}

    /** A minimum block size worth trying, and the engines that it gives. */
    public record Recommendation(Segmentation segmentation, int minBlockSize, int engines) {}

    /** How finely a recommendation cuts the graph. */
    public enum Segmentation {
        /** Only the largest engines stay. */
        MINIMAL,
        /** Engines of at least average size stay. */
        MODERATE,
        /** Every engine stays. */
        CURRENT;

        /** The spelling in JSON. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** In execution order. */
    public List<Segment.Engine> engines() {
        return segmentsOf(Segment.Engine.class);
    }

    /** In execution order. */
    public List<Segment.Fallback> fallbacks() {
        return segmentsOf(Segment.Fallback.class);
    }

    /** The share of calls that are supported, from 0 to 1; 1 for a graph with no calls. */
    public double coverage() {
        return totalOperators == 0 ? 1 : (double) supportedOperators / totalOperators;
    }

    /** The supported calls that do end up in an engine. */
    public int operatorsInEngines() {
        return engines().stream().mapToInt(Segment::operatorCount).sum();
    }

    /** The calls in the largest engine; 0 if there is none. */
    public int largestEngine() {
        return engines().stream().mapToInt(Segment::operatorCount).max().orElse(0);
    }

    /** The mean number of calls in an engine; 0 if there is none. */
    public double averageEngine() {
        return engines().stream().mapToInt(Segment::operatorCount).average().orElse(0);
    }

    private <T extends Segment> List<T> segmentsOf(Class<T> type) {
        return segments.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
