package dev.opcompat.site.internal.pages;

import dev.opcompat.site.internal.parts.Drawn;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** {@link CoverageFacts} as text: their fields in order, with a tab between each two. No page has a tab of its own. */
final class CoverageFactsFile {
    private static final int FIELDS = 6;

    private CoverageFactsFile() {}

    static String write(List<CoverageFacts> all) {
        StringJoiner fields = new StringJoiner("\t");
        for (CoverageFacts facts : all) {
            fields.add(facts.backend()).add(facts.opset());
            fields.add(joined(facts.byStatus())).add(joined(facts.bySupport()));
            fields.add(facts.details().html()).add(facts.details().markdown());
        }
        return fields.toString();
    }

    static List<CoverageFacts> read(String text) {
        String[] fields = text.split("\t", -1);
        List<CoverageFacts> all = new ArrayList<>();
        for (int at = 0; at < fields.length; at += FIELDS) {
            Drawn details = new Drawn(fields[at + 4], fields[at + 5]);
            all.add(new CoverageFacts(
                    fields[at], fields[at + 1], counts(fields[at + 2]), counts(fields[at + 3]), details));
        }
        return all;
    }

    private static String joined(List<Integer> counts) {
        return counts.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    private static List<Integer> counts(String joined) {
        List<Integer> counts = new ArrayList<>();
        for (String count : joined.split(" ", -1)) {
            counts.add(Integer.valueOf(count));
        }
        return counts;
    }
}
