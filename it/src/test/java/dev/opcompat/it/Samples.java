package dev.opcompat.it;

import dev.opcompat.Operator;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes up values of the result records, in which each component is once full, once empty and, if it may be, once null.
 * Unlike real results, they reach every branch of a renderer whatever the profiles say. Every name in them is {@code *}.
 */
final class Samples {
    private static final Map<Class<?>, List<?>> PLAIN = Map.of(
            String.class, List.of("*", ""),
            Operator.class, List.of(new Operator("*", "*", "")),
            boolean.class, List.of(true, false),
            int.class, List.of(1),
            Integer.class, List.of(1),
            long.class, List.of(1L),
            Long.class, List.of(1L),
            double.class, List.of(0.5),
            Double.class, List.of(0.5));

    private Samples() {}

    /** The first is the full one. */
    static <T> List<T> of(Class<T> type) {
        return ofClass(type).stream().map(type::cast).toList();
    }

    private static List<?> ofClass(Class<?> type) {
        if (PLAIN.containsKey(type)) {
            return PLAIN.get(type);
        } else if (type.isEnum()) {
            return List.of(type.getEnumConstants()).subList(0, 2);
        } else if (type.isSealed()) {
            return Stream.of(type.getPermittedSubclasses())
                    .flatMap(subtype -> ofClass(subtype).stream())
                    .toList();
        } else if (type.isRecord()) {
            return ofRecord(type);
        }
        throw new IllegalArgumentException("Add samples of " + type + " to this class");
    }

    private static List<?> ofRecord(Class<?> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        List<List<?>> choices = components.stream()
                .<List<?>>map(component -> ofUse(component.getAnnotatedType()))
                .toList();
        Class<?>[] types = components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
        int needed = choices.stream().mapToInt(List::size).max().orElse(1);
        List<Object> samples = new ArrayList<>();
        while (samples.size() < needed) {
            Object[] values = choices.stream()
                    .map(each -> each.get(samples.size() % each.size()))
                    .toArray();
            try {
                samples.add(type.getConstructor(types).newInstance(values));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Cannot make a sample of " + type, e);
            }
        }
        return samples;
    }

    private static List<?> ofUse(AnnotatedType use) {
        List<Object> samples = new ArrayList<>();
        if (use instanceof AnnotatedParameterizedType generic) {
            AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
            List<?> firsts = ofUse(arguments[0]);
            samples.addAll(
                    ((ParameterizedType) use.getType()).getRawType() == Map.class
                            ? List.of(Map.of(firsts.get(0), ofUse(arguments[1]).get(0)), Map.of())
                            : List.of(firsts, List.of()));
        } else {
            samples.addAll(ofClass((Class<?>) use.getType()));
        }
        if (use.isAnnotationPresent(Nullable.class)) {
            samples.add(null);
        }
        return samples;
    }
}
