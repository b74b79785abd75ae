package dev.opcompat.internal.json;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.ValueSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An input or an output. A size in {@code shape} or {@code expression} is a number, or its expression if it is dynamic. */
@JsonInclude(NON_NULL)
record ValueJson(
        String name,
        String path,
        String kind,
        @Nullable String dtype,
        @Nullable List<Object> shape,
        @Nullable Object expression,
        @JsonInclude(NON_EMPTY) Map<String, Range> ranges,
        @Nullable String value) {

    record Range(@Nullable Long min, @Nullable Long max) {}

    static ValueJson of(ValueSpec value) {
        Dimension symbol = value.symbol();
        Map<String, Range> ranges = new LinkedHashMap<>();
        Stream.concat(value.shape().stream(), Stream.ofNullable(symbol)).forEach(dimension -> {
            if (dimension instanceof Dimension.Dynamic size) {
                ranges.put(size.expression(), new Range(size.min(), size.max()));
            }
        });
        return new ValueJson(
                value.name(),
                value.path(),
                value.kind().id(),
                value.dtype(),
                value.dtype() == null ? null : Json.each(value.shape(), ValueJson::size),
                symbol == null ? null : size(symbol),
                ranges,
                value.value());
    }

    private static Object size(Dimension dimension) {
        return dimension instanceof Dimension.Static fixed ? (Object) fixed.size() : dimension.toString();
    }
}
