package dev.opcompat.site.internal.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.internal.io.OutputFiles;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.site.internal.pages.OperatorFacts.Treatment;
import dev.opcompat.site.internal.parts.OperatorTable.Cell;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The {@link OperatorFacts} of the default backends. The build works them out once, since that takes longer than all
 * else in a small site.
 *
 * <p>The file has tabs between its fields. The first line names the backends. Each other line has an operator's name,
 * anchor and schema, a field for each backend, and then the details. A backend's field is whether it has heard of the
 * operator, its cell, and the numbers of its details, each as one character.
 */
public final class BundledOperatorFacts {
    private static final String RESOURCE = "operator-facts.tsv";
    private static final int FIRST_BACKEND = 3;
    private static final char HEARD = '+';
    private static final char ZERO = '0';
    private static final List<Cell> CELLS = List.of(Cell.values());

    private BundledOperatorFacts() {}

    /** The one argument is the root of the compiled classes. */
    public static void main(String[] args) {
        List<Backend> backends =
                Opcompat.create().backends().stream().filter(Backend::newest).toList();
        List<String> ids = backends.stream().map(Backend::id).toList();
        List<Set<Operator>> heardOf = ids.stream()
                .map(id -> Opcompat.create().withBackends(List.of(id)).explainAll(List.of()).stream()
                        .map(Explanation::operator)
                        .collect(Collectors.toSet()))
                .toList();
        StringJoiner lines = new StringJoiner("\n");
        lines.add(backends.stream().map(BundledOperatorFacts::key).collect(Collectors.joining("\t")));
        for (Explanation explanation : Opcompat.create().explainAll(List.of())) {
            List<Boolean> heard = heardOf.stream()
                    .map(known -> known.contains(explanation.operator()))
                    .toList();
            lines.add(line(OperatorFacts.of(explanation, ids), heard));
        }
        String folder = BundledOperatorFacts.class.getPackageName().replace('.', '/');
        OutputFiles.write(Path.of(args[0], folder, RESOURCE), lines.toString());
    }

    private static String line(OperatorFacts facts, List<Boolean> heard) {
        List<String> fields = new ArrayList<>(List.of(facts.name(), facts.anchor(), facts.schemaHtml()));
        List<String> details = facts.backends().stream()
                .flatMap(treatment -> treatment.detailsHtml().stream())
                .distinct()
                .toList();
        for (int column = 0; column < heard.size(); column++) {
            Treatment treatment = facts.backends().get(column);
            StringBuilder field = new StringBuilder().append(heard.get(column) ? HEARD : '-');
            field.append((char) (ZERO + CELLS.indexOf(treatment.cell())));
            treatment.detailsHtml().forEach(detail -> field.append((char) (ZERO + details.indexOf(detail))));
            fields.add(field.toString());
        }
        fields.addAll(details);
        return String.join("\t", fields);
    }

    /** Every operator that one of these backends has heard of; empty unless the file has all the backends. */
    static Optional<List<OperatorFacts>> on(List<Backend> backends) {
        String[] lines = read().split("\n", -1);
        List<String> keys = List.of(lines[0].split("\t", -1));
        int[] columns = new int[backends.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = FIRST_BACKEND + keys.indexOf(key(backends.get(i)));
            if (columns[i] < FIRST_BACKEND) {
                return Optional.empty();
            }
        }
        List<OperatorFacts> all = new ArrayList<>();
        for (int line = 1; line < lines.length; line++) {
            addIfHeardOf(lines[line].split("\t", -1), columns, FIRST_BACKEND + keys.size(), all);
        }
        return Optional.of(all);
    }

    private static void addIfHeardOf(String[] fields, int[] columns, int firstDetail, List<OperatorFacts> all) {
        List<Treatment> treatments = new ArrayList<>(columns.length);
        boolean heard = false;
        for (int column : columns) {
            String field = fields[column];
            heard |= field.charAt(0) == HEARD;
            List<String> details = new ArrayList<>(field.length() - 2);
            for (int at = 2; at < field.length(); at++) {
                details.add(fields[firstDetail + field.charAt(at) - ZERO]);
            }
            treatments.add(new Treatment(CELLS.get(field.charAt(1) - ZERO), details));
        }
        if (heard) {
            all.add(new OperatorFacts(fields[0], fields[1], fields[2], treatments));
        }
    }

    private static String key(Backend backend) {
        return backend.id() + " " + backend.revision();
    }

    /** Classes that an IDE compiled have no such file. */
    private static String read() {
        try (InputStream in = BundledOperatorFacts.class.getResourceAsStream(RESOURCE)) {
            return in == null ? "" : new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
