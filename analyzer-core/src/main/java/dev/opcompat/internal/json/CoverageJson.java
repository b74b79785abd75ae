package dev.opcompat.internal.json;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.opcompat.Operator;
import dev.opcompat.internal.coverage.Coverages;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Coverage.Status;
import dev.opcompat.report.Explanation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of {@code coverage}. Its keys and operator names are spelled as Torch-TensorRT's coverage tool does. One
 * backend's keys stand at the top; several are listed, after the operators on which they differ.
 *
 * @param differences by operator, then by backend
 */
@JsonInclude(NON_NULL)
public record CoverageJson(
        int formatVersion,
        @JsonUnwrapped @Nullable OnBackend onlyBackend,
        @Nullable Map<String, Map<String, Standing>> differences,
        @Nullable List<OnBackend> backends) {

    public static CoverageJson of(List<Coverage> coverages) {
        if (coverages.size() == 1) {
            return new CoverageJson(Json.FORMAT_VERSION, OnBackend.of(coverages.get(0)), null, null);
        }
        Map<String, Map<String, Standing>> differences = new LinkedHashMap<>();
        for (List<Coverage.Entry> entries : Coverages.differences(coverages)) {
            Map<String, Standing> byBackend = new LinkedHashMap<>();
            for (int index = 0; index < entries.size(); index++) {
                byBackend.put(coverages.get(index).backend(), Standing.of(entries.get(index)));
            }
            differences.put(name(entries.get(0).operator()), byBackend);
        }
        return new CoverageJson(Json.FORMAT_VERSION, null, differences, Json.each(coverages, OnBackend::of));
    }

    record OnBackend(
            String backend,
            String opset,
            @JsonProperty("dynamo_coverage") double converted,
            @JsonProperty("legacy_coverage") double legacyConverted,
            @JsonProperty("decomposition_coverage") double lowered,
            @JsonProperty("fallback_coverage") double fallback,
            @JsonProperty("support_status") Map<String, Entry> operators) {

        static OnBackend of(Coverage coverage) {
            Map<String, Entry> operators = new LinkedHashMap<>();
            coverage.operators().forEach(entry -> operators.put(name(entry.operator()), Entry.of(entry)));
            return new OnBackend(
                    coverage.backend(),
                    coverage.opset(),
                    coverage.share(Status.CONVERTED),
                    coverage.share(Status.LEGACY_CONVERTED),
                    coverage.share(Status.LOWERED),
                    coverage.share(Status.FALLBACK),
                    operators);
        }
    }

    record Entry(
            String schema,
            @JsonUnwrapped Standing standing,
            @JsonProperty("lowers_to") List<String> lowersTo,
            List<Limit> limits) {
        static Entry of(Coverage.Entry entry) {
            return new Entry(
                    entry.schema(),
                    Standing.of(entry),
                    Json.each(entry.lowersTo(), CoverageJson::name),
                    Json.each(entry.limits(), Limit::of));
        }
    }

    record Standing(String status, String support) {
        static Standing of(Coverage.Entry entry) {
            return new Standing(entry.status().name(), entry.support().id());
        }
    }

    record Limit(String when, String kind, String operator, String reason, String impact, String summary) {
        static Limit of(Explanation.Limit limit) {
            return new Limit(
                    limit.when(),
                    limit.kind().id(),
                    name(limit.operator()),
                    limit.reason(),
                    limit.impact().id(),
                    limit.summary());
        }
    }

    private static String name(Operator operator) {
        String namespace =
                operator.isPython() && operator.namespace().equals("operator") ? "_operator" : operator.namespace();
        return namespace + "." + operator.torchgenName();
    }
}
