package dev.opcompat.it;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.opcompat.codegen.oplist.SelectedOperators;
import dev.opcompat.codegen.stubs.NeededKernels;
import dev.opcompat.report.Backend;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.DryRun;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.FixReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.CheckFormat;
import dev.opcompat.site.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Every key of every command's JSON, with its types: {@code json diff programs[].changed: boolean}. */
final class JsonKeys {
    private final Map<String, SortedSet<String>> typesByPath = new TreeMap<>();

    private JsonKeys() {}

    static List<String> lines() {
        JsonKeys keys = new JsonKeys();
        keys.add("inspect", Samples.of(Report.class), Format.JSON::render);
        keys.add("diff", Samples.of(Comparison.class), Format.JSON::render);
        keys.add("check", Samples.of(CheckResult.class), CheckFormat.JSON::render);
        keys.add("dry-run", Samples.of(DryRun.class), Format.JSON::render);
        keys.add("fix", Samples.of(FixReport.class), Format.JSON::render);
        keys.add("coverage", coverages(), Format.JSON::renderCoverage);
        keys.add("backends", List.of(Samples.of(Backend.class)), Format.JSON::renderBackends);
        keys.add("explain", List.of(Samples.of(Explanation.class)), Format.JSON::renderExplanations);
        keys.add("oplist", Samples.of(SelectedOperators.class), SelectedOperators::toJson);
        keys.add("stubs", Samples.of(NeededKernels.class), NeededKernels::toJson);
        return keys.typesByPath.entrySet().stream()
                .map(key -> "json " + key.getKey() + ": " + String.join(" or ", key.getValue()))
                .toList();
    }

    /** One backend, and two that differ. */
    private static List<List<Coverage>> coverages() {
        List<Coverage> each = Samples.of(Coverage.Entry.class).stream()
                .map(entry -> new Coverage("*", "*", List.of(entry)))
                .toList();
        return List.of(each.subList(0, 1), each);
    }

    private <T> void add(String command, List<T> results, Function<T, String> render) {
        for (T result : results) {
            try (JsonParser json = new JsonFactory().createParser(render.apply(result))) {
                json.nextToken();
                readFields(json, command + " ");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void readFields(JsonParser json, String prefix) throws IOException {
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            json.nextToken();
            // A key with no letter comes from a sample's names, so it is data: an operator, a dtype or the like.
            read(json, prefix + (key.chars().anyMatch(Character::isLetter) ? key : "*"));
        }
    }

    private void read(JsonParser json, String path) throws IOException {
        JsonToken token = json.currentToken();
        typesByPath.computeIfAbsent(path, unused -> new TreeSet<>()).add(typeOf(token));
        if (token == JsonToken.START_OBJECT) {
            readFields(json, path + ".");
        }
        while (token == JsonToken.START_ARRAY && json.nextToken() != JsonToken.END_ARRAY) {
            read(json, path + "[]");
        }
    }

    private static String typeOf(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> "object";
            case START_ARRAY -> "array";
            case VALUE_NUMBER_INT -> "integer";
            case VALUE_NUMBER_FLOAT -> "number";
            case VALUE_TRUE, VALUE_FALSE -> "boolean";
            case VALUE_NULL -> "null";
            default -> "string";
        };
    }
}
