package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Weights;
import dev.opcompat.site.internal.charts.Scale;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.Subjects;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program's modules as a tree, put together from the paths of its weights and findings. Numbered siblings fold into
 * one if they are alike or if a finding speaks of them together, so that 80 layers take the room of one.
 */
final class Modules {
    private static final String ANY = "*";
    private static final int MOST_DEPTH = 16;
    private static final int MOST_CHILDREN = 40;
    private static final int MOST_TROUBLES = 6;

    private final Map<String, Modules> children = new LinkedHashMap<>();
    /** For each operator and severity, a link to its finding by the backend's name. */
    private final Map<Trouble, Map<String, Line>> troubles = new TreeMap<>();
    /** With the children's. */
    private long bytes;

    private int copies = 1;

    private record Trouble(Severity severity, Operator operator) implements Comparable<Trouble> {
        @Override
        public int compareTo(Trouble other) {
            return severity == other.severity ? operator.compareTo(other.operator) : other.severity.compareTo(severity);
        }
    }

    static Modules of(ProgramReport program, Links links) {
        Modules root = holding(program.weights());
        program.warnings().forEach(warning -> root.add(warning, "every backend", links.findingAnchor("", warning)));
        for (Assessment on : program.backends()) {
            String backend = links.shortName(on.backend());
            on.findings().forEach(finding -> root.add(finding, backend, links.findingAnchor(on.backend(), finding)));
        }
        root.fold();
        return root;
    }

    private static Modules holding(Weights weights) {
        Modules root = new Modules();
        weights.modules().forEach(module -> root.at(module.module(), module.bytes()));
        return root;
    }

    static Severity worse(Severity one, Severity other) {
        return one.compareTo(other) >= 0 ? one : other;
    }

    private void add(Finding finding, String backend, String anchor) {
        for (Occurrence place : finding.occurrences()) {
            at(place.module(), 0)
                    .troubles
                    .computeIfAbsent(new Trouble(finding.severity(), finding.operator()), key -> new LinkedHashMap<>())
                    .putIfAbsent(backend, Line.EMPTY.link(backend, "#" + anchor));
        }
    }

    /** Finds or makes a module, adding weight to each on the way. */
    private Modules at(String path, long weight) {
        Modules module = this;
        module.bytes += weight;
        for (String name : path.isEmpty() ? new String[0] : path.split("\\.", MOST_DEPTH)) {
            module = module.children.computeIfAbsent(name, key -> new Modules());
            module.bytes += weight;
        }
        return module;
    }

    private void fold() {
        List<String> numbered =
                children.keySet().stream().filter(Modules::isIndex).toList();
        boolean alike = numbered.size() > 1
                && numbered.stream()
                        .map(children::get)
                        .allMatch(Objects.requireNonNull(children.get(numbered.get(0)))::isLike);
        if (alike || children.containsKey(ANY)) {
            Modules all = new Modules();
            Stream.concat(numbered.stream(), Stream.of(ANY))
                    .map(children::remove)
                    .filter(Objects::nonNull)
                    .forEach(all::absorb);
            // Modules with neither weights nor findings are not seen, so only a full run of numbers is a count.
            all.copies = IntStream.range(0, numbered.size())
                            .mapToObj(Integer::toString)
                            .allMatch(Set.copyOf(numbered)::contains)
                    ? numbered.size()
                    : 1;
            children.put(ANY, all);
        }
        children.values().forEach(Modules::fold);
    }

    private static boolean isIndex(String name) {
        return !name.isEmpty() && name.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    private boolean isLike(Modules other) {
        return bytes == other.bytes
                && troubles.equals(other.troubles)
                && children.keySet().equals(other.children.keySet())
                && children.entrySet().stream()
                        .allMatch(child ->
                                child.getValue().isLike(Objects.requireNonNull(other.children.get(child.getKey()))));
    }

    private void absorb(Modules other) {
        bytes += other.bytes;
        other.troubles.forEach((trouble, links) ->
                troubles.computeIfAbsent(trouble, key -> new LinkedHashMap<>()).putAll(links));
        other.children.forEach((name, child) ->
                children.computeIfAbsent(name, key -> new Modules()).absorb(child));
    }

    /** Null if the program has no module below its root. */
    @Nullable
    ModuleTree tree() {
        return children.isEmpty() ? null : branch("(root)", this, worst());
    }

    /** Of the findings in it and below it. */
    private @Nullable Severity worst() {
        return Stream.concat(
                        troubles.keySet().stream().map(Trouble::severity),
                        children.values().stream().map(Modules::worst))
                .filter(Objects::nonNull)
                .reduce(Modules::worse)
                .orElse(null);
    }

    private ModuleTree branch(String name, Modules root, @Nullable Severity worstOfAll) {
        if (children.size() == 1 && troubles.isEmpty() && copies <= 1 && !equals(root)) {
            Map.Entry<String, Modules> only = children.entrySet().iterator().next();
            if (only.getValue().bytes == bytes) {
                return only.getValue().branch(name + "." + only.getKey(), root, worstOfAll);
            }
        }
        List<ModuleTree> branches = new ArrayList<>();
        children.forEach((key, child) -> branches.add(child.branch(key, root, worstOfAll)));
        if (branches.size() > MOST_CHILDREN) {
            branches.sort(Comparator.comparing(
                    ModuleTree::severity, Comparator.nullsLast(Comparator.<Severity>reverseOrder())));
        }
        int shown = Math.min(branches.size(), MOST_CHILDREN);
        Severity worst = worst();
        return new ModuleTree(
                name,
                copies > 1 ? "× " + copies : "",
                worst,
                bytes == 0 ? "" : Numbers.bytes(bytes),
                Scale.length(Scale.share(bytes, root.bytes)),
                equals(root) || (worst != null && worst == worstOfAll),
                troubleLines(),
                List.copyOf(branches.subList(0, shown)),
                branches.size() > shown ? "and " + Numbers.grouped(branches.size() - shown) + " more" : "");
    }

    private List<Line> troubleLines() {
        List<Line> lines = new ArrayList<>();
        troubles.entrySet().stream().limit(MOST_TROUBLES).forEach(each -> {
            lines.add(VerdictContent.severity(each.getKey().severity())
                    .text(" ")
                    .plus(Subjects.of(each.getKey().operator()))
                    .text(" on ")
                    .plus(Line.join(List.copyOf(each.getValue().values()), ", ")));
        });
        if (troubles.size() > MOST_TROUBLES) {
            lines.add(Line.of("and " + Numbers.counted(troubles.size() - MOST_TROUBLES, "more operator")));
        }
        return lines;
    }

    /** Bytes by path, for modules that hold all the weights between them. The heaviest is split while there is room. */
    static Map<String, Long> heaviest(Weights weights, int room) {
        Modules root = holding(weights);
        root.fold();
        Queue<Map.Entry<String, Modules>> whole = new PriorityQueue<>(
                Comparator.comparingLong((Map.Entry<String, Modules> each) -> -each.getValue().bytes)
                        .thenComparing(Map.Entry::getKey));
        Map<String, Long> sizes = new TreeMap<>();
        root.split("", whole, sizes);
        while (!whole.isEmpty()) {
            String path = whole.element().getKey();
            Modules module = whole.remove().getValue();
            boolean dominant = module.bytes > root.bytes / 2;
            if (!module.children.isEmpty() && (dominant || sizes.size() + module.children.size() - 1 <= room)) {
                sizes.remove(path);
                module.split(path, whole, sizes);
            } else if (!module.children.isEmpty()) {
                break;
            }
        }
        return sizes;
    }

    private void split(String path, Queue<Map.Entry<String, Modules>> whole, Map<String, Long> sizes) {
        long own = bytes;
        for (Map.Entry<String, Modules> child : children.entrySet()) {
            String childPath = path.isEmpty() ? child.getKey() : path + "." + child.getKey();
            own -= child.getValue().bytes;
            if (child.getValue().bytes > 0) {
                whole.add(Map.entry(childPath, child.getValue()));
                sizes.put(childPath, child.getValue().bytes);
            }
        }
        if (own > 0) {
            sizes.put(path.isEmpty() ? "(root)" : path, own);
        }
    }
}
