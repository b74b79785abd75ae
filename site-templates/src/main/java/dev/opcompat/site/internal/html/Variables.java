package dev.opcompat.site.internal.html;

import dev.opcompat.OpcompatException;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.TermLinks;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.Manual;
import dev.opcompat.site.internal.document.Notes;
import java.lang.reflect.RecordComponent;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ILazyContextVariable;
import org.thymeleaf.context.LazyContextVariable;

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

    private final Map<String, ILazyContextVariable<@Nullable Object>> values = new LinkedHashMap<>();

    private Variables() {}

    /** A value that is made when a template first reads it, so that what no template shows costs nothing. */
    private static final class OnDemand extends LazyContextVariable<@Nullable Object> {
        private final Supplier<@Nullable Object> maker;

        OnDemand(Supplier<@Nullable Object> maker) {
            this.maker = maker;
        }

        @Override
        protected @Nullable Object loadValue() {
            return maker.get();
        }
    }

    /** The terms are those of the page: the first paragraph that is read with one in it links it to the glossary. */
    static Variables of(Record view, TermLinks terms) {
        Variables variables = new Variables();
        for (RecordComponent component : COMPONENTS.get(view.getClass())) {
            variables.values.put(component.getName(), new OnDemand(() -> convert(read(component, view), terms)));
        }
        return variables;
    }

    /** For a context, which copies the map that it is given. */
    Map<String, Object> onDemand() {
        return Map.copyOf(values);
    }

    private static @Nullable Object read(RecordComponent component, Record view) {
        try {
            return component.getAccessor().invoke(view);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(component + " cannot be read", e);
        }
    }

    private static @Nullable Object convert(@Nullable Object value, TermLinks terms) {
        if (value instanceof String text) {
            return text.isEmpty() ? null : Line.visible(text);
        } else if (value instanceof List<?> list) {
            if (list.isEmpty()) {
                return null;
            }
            return list.get(0) instanceof Block
                    ? prose(HtmlWriter.write(
                            terms.in(list.stream().map(Block.class::cast).toList())))
                    : list.stream().map(item -> convert(item, terms)).toList();
        } else if (value instanceof Line line) {
            return prose(HtmlWriter.inline(line));
        } else if (value instanceof Notes notes) {
            return prose(notes.html());
        } else if (value instanceof Manual.Text text) {
            return prose(text.html());
        } else if (value instanceof Href href) {
            return href.html();
        } else if (value instanceof Verdict verdict) {
            return verdict.id();
        } else if (value instanceof Severity severity) {
            return severity.id();
        }
        return value instanceof Record view ? of(view, terms) : value;
    }

    private static Variables prose(String html) {
        Variables prose = new Variables();
        prose.values.put("html", () -> html);
        return prose;
    }

    @Override
    public boolean containsKey(Object name) {
        return values.containsKey(name);
    }

    /** A misspelt name is an error, where a plain map would leave a silent gap in the page. */
    @Override
    public @Nullable Object get(Object name) {
        ILazyContextVariable<@Nullable Object> value = values.get(name);
        if (value == null) {
            throw new OpcompatException("There is no '" + name + "' among " + String.join(", ", values.keySet()) + ".");
        }
        return value.getValue();
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        Map<String, @Nullable Object> all = new LinkedHashMap<>();
        values.forEach((name, value) -> all.put(name, value.getValue()));
        return all.entrySet();
    }
}
