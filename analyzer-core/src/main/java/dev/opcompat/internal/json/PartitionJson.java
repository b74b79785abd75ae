package dev.opcompat.internal.json;

import dev.opcompat.report.DryRun;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Segment;
import dev.opcompat.report.SourceLine;

/** The JSON of {@code dry-run}, and of a partition in {@code report.json}. */
public final class PartitionJson {
    private PartitionJson() {}

    public static JsonObject of(DryRun run) {
        return new JsonObject()
                .put("formatVersion", ReportJson.FORMAT_VERSION)
                .put("programs", run.programs(), PartitionJson::program)
                .put("problems", run.problems(), ReportJson::problem);
    }

    public static JsonObject of(Partition partition) {
        return addTo(new JsonObject(), partition);
    }

    private static JsonObject program(DryRun.Program program) {
        JsonObject json = new JsonObject()
                .put("file", program.file())
                .put("name", program.name())
                .put("backend", program.backend())
                .put("inputs", program.signature().inputs(), ReportJson::value)
                .put("outputs", program.signature().outputs(), ReportJson::value);
        return addTo(json, program.partition());
    }

    private static JsonObject addTo(JsonObject json, Partition partition) {
        return json.put("estimate", partition.estimate())
                .put("settings", settings(partition.settings()))
                .put("totalOperators", partition.totalOperators())
                .put("supportedOperators", partition.supportedOperators())
                .put("coverage", partition.coverage())
                .put("operatorsInEngines", partition.operatorsInEngines())
                .put("averageEngine", partition.averageEngine())
                .put("largestEngine", partition.largestEngine())
                .put("warnings", partition.warnings())
                .put("unsupported", partition.unsupported(), PartitionJson::unsupported)
                .put("recommendations", partition.recommendations(), PartitionJson::recommendation)
                .put("blockSizes", partition.blockSizes(), PartitionJson::blockSize)
                .put("executionOrder", partition.segments(), Segment::name)
                .put("engines", partition.engines(), PartitionJson::engine)
                .put("fallbacks", partition.fallbacks(), PartitionJson::fallback);
    }

    private static JsonObject settings(Partition.Settings settings) {
        return new JsonObject()
                .put("partitioner", settings.partitioner().id())
                .put("minBlockSize", settings.minBlockSize())
                .put("torchExecutedOps", settings.torchExecutedOps())
                .put("requireFullCompilation", settings.requireFullCompilation())
                .put("assumeDynamicShapeSupport", settings.assumeDynamicShapeSupport());
    }

    private static JsonObject unsupported(Partition.Unsupported each) {
        return new JsonObject()
                .put("operator", each.operator())
                .put("calls", each.calls())
                .put("impure", each.impure())
                .put("enginesSaved", each.enginesSaved())
                .put("operatorsGained", each.operatorsGained());
    }

    private static JsonObject recommendation(Partition.Recommendation each) {
        return new JsonObject()
                .put("segmentation", each.segmentation().id())
                .put("minBlockSize", each.minBlockSize())
                .put("engines", each.engines());
    }

    private static JsonObject blockSize(Partition.BlockSize each) {
        return new JsonObject()
                .put("from", each.from())
                .put("to", each.to())
                .put("engines", each.engines())
                .put("operatorsInEngines", each.operators());
    }

    private static JsonObject engine(Segment.Engine engine) {
        return new JsonObject()
                .put("name", engine.name())
                .put("operatorCount", engine.operatorCount())
                .put("inputBytes", bytes(engine.inputBytes()))
                .put("outputBytes", bytes(engine.outputBytes()))
                .put(
                        "inputs",
                        engine.inputs(),
                        input -> crossing(input).put("from", input.from().isEmpty() ? null : input.from()))
                .put("outputs", engine.outputs(), PartitionJson::crossing)
                .put("nodes", engine.nodes());
    }

    private static JsonObject crossing(Segment.Crossing crossing) {
        return ReportJson.value(crossing.value()).put("bytes", bytes(crossing.bytes()));
    }

    private static JsonObject bytes(Segment.Bytes bytes) {
        return new JsonObject().put("min", bytes.min()).put("max", bytes.max());
    }

    private static JsonObject fallback(Segment.Fallback fallback) {
        return new JsonObject()
                .put("name", fallback.name())
                .put("operatorCount", fallback.operatorCount())
                .put("nodes", fallback.nodes(), PartitionJson::call);
    }

    private static JsonObject call(Segment.Call call) {
        SourceLine source = call.source();
        return new JsonObject()
                .put("name", call.name())
                .put("operator", call.operator())
                .put("savedOperator", call.savedOperator())
                .put("cause", call.cause().id())
                .put("reason", call.reason())
                .put("module", call.module())
                .put("source", source == null ? null : ReportJson.sourceLine(source));
    }
}
