package dev.opcompat.internal.catalog;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The catalog in {@code operators.tsv}, whose format {@code opcompat_recorder.catalog} describes. Its lines are sorted,
 * so a look-up is a binary search in the text, and nothing is indexed or parsed in advance. Safe for several threads.
 */
public final class BundledCatalog implements Catalog {
    static final BundledCatalog INSTANCE = new BundledCatalog();

    private final String text = load();
    private final Map<Operator, Optional<CatalogEntry>> parsed = new ConcurrentHashMap<>();

    private BundledCatalog() {}

    // ASCII is a subset of Latin-1, the one encoding that becomes a string by a plain copy.
    private static String load() {
        try (InputStream in = Objects.requireNonNull(BundledCatalog.class.getResourceAsStream("operators.tsv"))) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The release that was recorded, such as {@code 2.13.0}. */
    public String torchVersion() {
        return facts("torch").get(0);
    }

    @Override
    public String origin() {
        return "PyTorch " + torchVersion();
    }

    /** Every dispatch key that torchgen knows, sorted. */
    public List<String> dispatchKeys() {
        return facts("key");
    }

    @Override
    public Set<String> inTreeKeys() {
        return Set.copyOf(facts("in-tree"));
    }

    @Override
    public Optional<CatalogEntry> find(Operator operator) {
        Optional<CatalogEntry> entry = parsed.get(operator);
        if (entry == null) {
            entry = operator.overload().isEmpty() ? Optional.empty() : search(operator.schemaName() + "(");
            parsed.put(operator, entry);
        }
        return entry;
    }

    @Override
    public List<Operator> operators() {
        return operatorLines().stream().map(BundledCatalog::operatorOf).toList();
    }

    /** The members of an operator set, sorted. */
    public List<Operator> members(OperatorSet set) {
        List<Operator> members = new ArrayList<>();
        if (set == OperatorSet.PYTHON) {
            facts("python").forEach(name -> members.add(new Operator("operator", name, "")));
            return List.copyOf(members);
        }
        for (String line : operatorLines()) {
            boolean member = set == OperatorSet.ATEN
                    ? line.startsWith("aten::")
                            && line.contains("core")
                            && entry(line).isCore()
                    : line.startsWith("prims::") && !entry(line).has(Trait.HIDDEN);
            if (member) {
                members.add(operatorOf(line));
            }
        }
        return members.stream().sorted().toList();
    }

    private Optional<CatalogEntry> search(String prefix) {
        int low = 0;
        int high = text.length();
        while (low < high) {
            int start = text.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
            String line = lineAt(start);
            if (line.startsWith(prefix)) {
                return Optional.of(entry(line));
            }
            if (line.compareTo(prefix) < 0) {
                low = text.indexOf('\n', start) + 1;
            } else {
                high = start;
            }
        }
        return Optional.empty();
    }

    // Stripping keeps a checkout with Windows line ends working.
    private String lineAt(int start) {
        return text.substring(start, text.indexOf('\n', start)).stripTrailing();
    }

    private List<String> facts(String name) {
        String prefix = "@" + name + "\t";
        List<String> values = new ArrayList<>();
        for (int start = 0; text.charAt(start) == '@'; start = text.indexOf('\n', start) + 1) {
            if (text.startsWith(prefix, start)) {
                values.add(lineAt(start + prefix.length()));
            }
        }
        return List.copyOf(values);
    }

    private List<String> operatorLines() {
        return text.lines().filter(line -> !line.startsWith("@")).toList();
    }

    private static Operator operatorOf(String line) {
        return Operator.parse(line.substring(0, line.indexOf('(')));
    }

    private static CatalogEntry entry(String line) {
        String[] columns = line.split("\t", -1);
        List<Trait> traits = new ArrayList<>();
        for (String word : words(columns[4])) {
            traits.add(Trait.recordedAs(word));
        }
        List<Operator> group = new ArrayList<>();
        for (String member : words(columns[5])) {
            group.add(Operator.aten(member));
        }
        return new CatalogEntry(
                Schema.parse(columns[0]), words(columns[1]), words(columns[2]), words(columns[3]), traits, group);
    }

    private static List<String> words(String column) {
        return column.equals("-") ? List.of() : List.of(column.split(",", -1));
    }
}
