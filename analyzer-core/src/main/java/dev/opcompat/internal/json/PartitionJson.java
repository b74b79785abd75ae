package dev.opcompat.internal.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.opcompat.Operator;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Segment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a program splits into engines, in {@code dry-run} and in {@code report.json}. */
record PartitionJson(
        boolean estimate,
        Settings settings,
        int totalOperators,
        int supportedOperators,
        double coverage,
        int operatorsInEngines,
        double averageEngine,
        int largestEngine,
        List<String> warnings,
        List<Unsupported> unsupported,
        List<Recommendation> recommendations,
        List<BlockSize> blockSizes,
        List<String> executionOrder,
        List<Engine> engines,
        List<Fallback> fallbacks) {

    static PartitionJson of(Partition partition) {
        return new PartitionJson(
                partition.estimate(),
                Settings.of(partition.settings()),
                partition.totalOperators(),
                partition.supportedOperators(),
                partition.coverage(),
                partition.operatorsInEngines(),
                partition.averageEngine(),
                partition.largestEngine(),
                partition.warnings(),
                Json.each(partition.unsupported(), Unsupported::of),
                Json.each(partition.recommendations(), Recommendation::of),
                Json.each(partition.blockSizes(), BlockSize::of),
                Json.each(partition.segments(), Segment::name),
                Json.each(partition.engines(), Engine::of),
                Json.each(partition.fallbacks(), Fallback::of));
    }

    record Settings(
            String partitioner,
            int minBlockSize,
            List<Operator> torchExecutedOps,
            boolean requireFullCompilation,
            boolean assumeDynamicShapeSupport) {
        static Settings of(Partition.Settings settings) {
            return new Settings(
                    settings.partitioner().id(),
                    settings.minBlockSize(),
                    settings.torchExecutedOps(),
                    settings.requireFullCompilation(),
                    settings.assumeDynamicShapeSupport());
        }
    }

    record Unsupported(Operator operator, int calls, boolean impure, int enginesSaved, int operatorsGained) {
        static Unsupported of(Partition.Unsupported each) {
            return new Unsupported(
                    each.operator(), each.calls(), each.impure(), each.enginesSaved(), each.operatorsGained());
        }
    }

    record Recommendation(String segmentation, int minBlockSize, int engines) {
        static Recommendation of(Partition.Recommendation each) {
            return new Recommendation(each.segmentation().id(), each.minBlockSize(), each.engines());
        }
    }

    record BlockSize(int from, int to, int engines, int operatorsInEngines) {
        static BlockSize of(Partition.BlockSize each) {
            return new BlockSize(each.from(), each.to(), each.engines(), each.operators());
        }
    }

    record Engine(
            String name,
            int operatorCount,
            Bytes inputBytes,
            Bytes outputBytes,
            List<Input> inputs,
            List<Output> outputs,
            List<String> nodes) {
        static Engine of(Segment.Engine engine) {
            return new Engine(
                    engine.name(),
                    engine.operatorCount(),
                    Bytes.of(engine.inputBytes()),
                    Bytes.of(engine.outputBytes()),
                    Json.each(engine.inputs(), Input::of),
                    Json.each(engine.outputs(), Output::of),
                    engine.nodes());
        }
    }

    record Input(
            @JsonUnwrapped ValueJson value,
            Bytes bytes,
            @Nullable String from) {
        static Input of(Segment.Crossing input) {
            return new Input(
                    ValueJson.of(input.value()),
                    Bytes.of(input.bytes()),
                    input.from().isEmpty() ? null : input.from());
        }
    }

    record Output(@JsonUnwrapped ValueJson value, Bytes bytes) {
        static Output of(Segment.Crossing output) {
            return new Output(ValueJson.of(output.value()), Bytes.of(output.bytes()));
        }
    }

    record Bytes(long min, @Nullable Long max) {
        static Bytes of(Segment.Bytes bytes) {
            return new Bytes(bytes.min(), bytes.max());
        }
    }

    record Fallback(String name, int operatorCount, List<Call> nodes) {
        static Fallback of(Segment.Fallback fallback) {
            return new Fallback(fallback.name(), fallback.operatorCount(), Json.each(fallback.nodes(), Call::of));
        }
    }

    record Call(
            String name,
            Operator operator,
            Operator savedOperator,
            String cause,
            String reason,
            String module,
            FindingJson.@Nullable Source source) {
        static Call of(Segment.Call call) {
            return new Call(
                    call.name(),
                    call.operator(),
                    call.savedOperator(),
                    call.cause().id(),
                    call.reason(),
                    call.module(),
                    FindingJson.Source.of(call.source()));
        }
    }
}
