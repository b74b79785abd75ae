package dev.opcompat.site.internal.html;

import dev.opcompat.OpcompatException;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.Notes;
import java.lang.reflect.RecordComponent;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A record as a template sees it: its components by name, and none of its methods. So templates can rely on nothing but
 * the documented names, and Thymeleaf reads them without reflection, which is several times faster.
 *
 * <p>Whatever is empty becomes null, so that {@code th:if} can ask for it. Prose becomes a value whose {@code html} is
 * flexmark's output: that alone is fit for {@code th:utext}.
 */
final class Variables extends AbstractMap<String, @Nullable Object> {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    private Variables() {}

    static Variables of(Record view) {
        Variables variables = new Variables();
        for (RecordComponent component : COMPONENTS.get(view.getClass())) {
            try {
                variables.values.put(
                        component.getName(), convert(component.getAccessor().invoke(view)));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component + " cannot be read", e);
            }
        }
        return variables;
    }

    private static @Nullable Object convert(@Nullable Object value) {
        if (value instanceof String text) {
            return text.isEmpty() ? null : Line.visible(text);
        } else if (value instanceof List<?> list) {
            if (list.isEmpty()) {
                return null;
            }
            return list.get(0) instanceof Block
                    ? prose(HtmlWriter.write(
                            list.stream().map(Block.class::cast).toList()))
                    : list.stream().map(Variables::convert).toList();
        } else if (value instanceof Line line) {
            return prose(HtmlWriter.inline(line));
        } else if (value instanceof Notes notes) {
            return prose(notes.html());
        } else if (value instanceof Href href) {
            return href.html();
        } else if (value instanceof Verdict verdict) {
            return verdict.id();
        } else if (value instanceof Severity severity) {
            return severity.id();
        }
        return value instanceof Record view ? of(view) : value;
    }

    private static Variables prose(String html) {
        Variables prose = new Variables();
        prose.values.put("html", html);
        return prose;
    }

    /** A misspelt name is an error, where a plain map would leave a silent gap in the page. */
    @Override
    public @Nullable Object get(Object name) {
        Object value = values.get(name);
        if (value == null && !values.containsKey(name)) {
            throw new OpcompatException("There is no '" + name + "' among " + String.join(", ", values.keySet()) + ".");
        }
        return value;
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return values.entrySet();
    }
}
