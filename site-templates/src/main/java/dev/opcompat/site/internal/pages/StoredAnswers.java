package dev.opcompat.site.internal.pages;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.OutputFiles;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.Limit;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.Recipe;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one backend does with every operator. Working that out takes longer than all else in a small site, so the build
 * stores it for the newest version of each bundled backend. For any other, it is worked out on each run.
 *
 * @param operators those of all stored backends, then any others that a lowering names
 * @param answers in the order of the operators
 */
public record StoredAnswers(List<String> operators, List<Limit> limits, List<Answer> answers) {
    private static final String ANSWERS = "answers";
    private static final String COVERAGES = "coverages";
    private static final JsonMapper JSON = JsonMapper.builder()
            .withConfigOverride(
                    Operator.class, type -> type.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)))
            .addMixIn(Operator.class, OnlyComponents.class)
            .build();

    @JsonIgnoreProperties({"higherOrder", "python"})
    private interface OnlyComponents {}

    /**
     * An {@link OnBackend} whose operators and limits, which repeat, are positions in the two lists.
     *
     * @param known whether this backend has heard of the operator
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record Answer(
            boolean known,
            Support support,
            boolean converted,
            List<Integer> lowersTo,
            List<Integer> limits,
            @Nullable Recipe recipe) {}

    /** The build runs this. The one argument is the root of the compiled classes. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0], StoredAnswers.class.getPackageName().replace('.', '/'));
        Opcompat opcompat = Opcompat.create();
        List<Explanation> all = opcompat.explainAll(List.of());
        List<Coverage> coverages = workedOut(opcompat);
        for (Backend backend : opcompat.backends()) {
            if (backend.newest()) {
                List<Coverage> own = coverages.stream()
                        .filter(each -> each.backend().equals(backend.id()))
                        .toList();
                OutputFiles.write(
                        folder.resolve(fileName(ANSWERS, backend)), JSON.writeValueAsString(of(all, backend.id())));
                OutputFiles.write(folder.resolve(fileName(COVERAGES, backend)), JSON.writeValueAsString(own));
            }
        }
    }

    /** Those of these backends on each of {@link BackendsPage#OPSETS}, in any order. The instance has them all. */
    public static List<Coverage> coverages(List<Backend> backends, Opcompat opcompat) {
        List<Coverage[]> stored = backends.stream()
                .flatMap(backend -> read(fileName(COVERAGES, backend), Coverage[].class).stream())
                .toList();
        return stored.size() < backends.size()
                ? workedOut(opcompat)
                : stored.stream().flatMap(Arrays::stream).toList();
    }

    private static List<Coverage> workedOut(Opcompat opcompat) {
        return BackendsPage.OPSETS.stream()
                .flatMap(opset -> opcompat.coverage(opset).stream())
                .toList();
    }

    /** As {@link Opcompat#explainAll} would give them for these backends, in their order. The instance has them all. */
    static List<Explanation> explainAll(List<Backend> backends, Set<Operator> also, Opcompat opcompat) {
        List<StoredAnswers> stored =
                backends.stream().flatMap(backend -> read(backend).stream()).toList();
        if (stored.size() < backends.size()) {
            return only(backends, opcompat.explainAll(also));
        }
        Set<Operator> missing = new HashSet<>(also);
        List<Explanation> all = new ArrayList<>();
        List<List<Operator>> operators = stored.stream()
                .map(each -> each.operators.stream().map(Operator::parse).toList())
                .toList();
        for (int index = 0; index < stored.get(0).answers.size(); index++) {
            Operator operator = operators.get(0).get(index);
            boolean isWanted = missing.remove(operator);
            List<OnBackend> answers = new ArrayList<>();
            for (int column = 0; column < backends.size(); column++) {
                Answer answer = stored.get(column).answers.get(index);
                isWanted |= answer.known();
                answers.add(new OnBackend(
                        backends.get(column).id(),
                        answer.support(),
                        answer.converted(),
                        answer.lowersTo().stream()
                                .map(operators.get(column)::get)
                                .toList(),
                        answer.limits().stream()
                                .map(stored.get(column).limits::get)
                                .toList(),
                        answer.recipe()));
            }
            if (isWanted) {
                String schema = Catalog.bundled()
                        .find(operator)
                        .map(entry -> entry.schema().toString())
                        .orElse("");
                all.add(new Explanation(operator, schema, answers));
            }
        }
        all.addAll(only(backends, opcompat.explainEach(missing)));
        all.sort(Comparator.comparing(Explanation::operator));
        return all;
    }

    /** Empty unless the build stored just this revision of the profile. */
    static Optional<StoredAnswers> read(Backend backend) {
        return read(fileName(ANSWERS, backend), StoredAnswers.class);
    }

    private static <T> Optional<T> read(String file, Class<T> type) {
        try (InputStream json = StoredAnswers.class.getResourceAsStream(file)) {
            return json == null ? Optional.empty() : Optional.of(JSON.readValue(json, type));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static StoredAnswers of(List<Explanation> all, String backend) {
        Set<Operator> known = Set.copyOf(BundledProfiles.get(backend).operators());
        Map<Operator, Integer> operators = new LinkedHashMap<>();
        Map<Limit, Integer> limits = new LinkedHashMap<>();
        positions(all.stream().map(Explanation::operator).toList(), operators);
        List<Answer> answers = new ArrayList<>();
        for (Explanation explanation : all) {
            OnBackend on = on(backend, explanation).findFirst().orElseThrow();
            answers.add(new Answer(
                    known.contains(explanation.operator()),
                    on.support(),
                    on.converted(),
                    positions(on.lowersTo(), operators),
                    positions(on.limits(), limits),
                    on.recipe()));
        }
        return new StoredAnswers(
                operators.keySet().stream().map(Operator::toString).toList(), List.copyOf(limits.keySet()), answers);
    }

    private static <T> List<Integer> positions(List<T> items, Map<T, Integer> table) {
        List<Integer> positions = new ArrayList<>();
        for (T item : items) {
            table.putIfAbsent(item, table.size());
            positions.add(table.get(item));
        }
        return positions;
    }

    private static List<Explanation> only(List<Backend> backends, List<Explanation> explanations) {
        return explanations.stream()
                .map(each -> new Explanation(
                        each.operator(),
                        each.schema(),
                        backends.stream()
                                .flatMap(backend -> on(backend.id(), each))
                                .toList()))
                .toList();
    }

    private static Stream<OnBackend> on(String backend, Explanation explanation) {
        return explanation.backends().stream().filter(on -> on.backend().equals(backend));
    }

    /** A revision changes with a profile's content. */
    private static String fileName(String kind, Backend backend) {
        return kind + "-" + Checksums.of((backend.id() + " " + backend.revision()).getBytes(StandardCharsets.UTF_8))
                + ".json";
    }
}
