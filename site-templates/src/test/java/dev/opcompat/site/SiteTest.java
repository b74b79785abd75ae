package dev.opcompat.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SiteTest {
    @Test
    void everyLinkLeadsToAFileOfTheSite() {
        Report report = Reports.blocked("vocoder", "plain");
        Map<String, String> files =
                Site.of(report).withComparison(Opcompat.compare(report, report)).files();

        Set<String> linked = new HashSet<>();
        files.forEach((name, text) -> Pattern.compile("(?:href=\"|]\\()([^\":)]+)[\")]")
                .matcher(text)
                .results()
                .forEach(link -> linked.add(Path.of(name)
                        .resolveSibling(link.group(1))
                        .normalize()
                        .toString()
                        .replace('\\', '/'))));
        assertThat(linked).contains("programs/vocoder.html", "comparison.md").isSubsetOf(files.keySet());
        assertThat(files.get("index.html")).contains("<strong class=\"status blocked\">blocked</strong>");
    }

    @Test
    void aNameStaysTextInHtml() {
        String hostile = "<script>[[${7*7}]]__${7*7}__";

        String page = Site.of(Reports.blocked("a", hostile)).files().get("programs/a.html");

        assertThat(page).contains("&lt;script&gt;[[${7*7}]]__${7*7}__").doesNotContain("<script", "[[49");
    }

    @Test
    void aNameNeverSteersAPath() {
        PageNames names = new PageNames();

        assertThat(Stream.of("../../etc/x", "Net", "net", "层", "NUL", "a".repeat(300))
                        .map(names::claim))
                .containsExactly("etc-x", "net", "net-2", "program", "program-nul", "a".repeat(80));
    }
}
