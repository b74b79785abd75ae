package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.site.internal.content.Glossary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's generated pages current, and its lists of pages and its links whole. */
class ManualTest {
    private static final Path README = Path.of("../README.md");
    private static final Path PAGES = Path.of("../src/site/markdown");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([^):#]*\\.md)?(?:#([^)]+))?\\)");

    @Test
    void theCommandReferenceIsCurrent() throws IOException {
        assertCurrent("command-reference.md", ReferencePages.ofCommands(Commands.all()));
    }

    @Test
    void theGoalReferenceIsCurrent() throws Exception {
        assertCurrent("goal-reference.md", ReferencePages.ofGoals(Goal.all()));
    }

    @Test
    void theListOfTermsIsCurrent() throws IOException {
        String page = Files.readString(PAGES.resolve("reading-a-report.md"));
        StringBuilder current = new StringBuilder(page.substring(0, page.indexOf("\n## Terms\n")));
        current.append("\n## Terms\n\nEvery report has these on its Glossary page.\n");
        for (Glossary.Topic topic : Glossary.TOPICS) {
            current.append("\n| " + topic.title() + " | Meaning |\n|---|---|\n");
            topic.terms().forEach(term -> current.append("| " + term.name() + " | " + term.meaning() + " |\n"));
        }

        assertCurrent("reading-a-report.md", current.toString());
    }

    @Test
    void noBackendsIdLooksLikeAMailAddressToTheSitePlugin() throws IOException {
        for (Path page : pages()) {
            String outsideCodeAndLinks =
                    Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`|\\[[^]\n]*]\\(", "");

            assertThat(outsideCodeAndLinks)
                    .as("Put backticks around it in " + page.getFileName())
                    .doesNotContainPattern("\\w@\\w+\\.\\w");
        }
    }

    @Test
    void theTemplateReferenceNamesEveryTemplateAndVariable() throws IOException {
        String reference = Files.readString(PAGES.resolve("templates.md"));

        assertThat(TemplateVariables.lines().stream()
                        .map(line -> line.split(" ", -1))
                        .map(words -> words.length == 2 ? words[1] : words[2].replaceAll(".*\\.|\\[]", ""))
                        .distinct())
                .contains("fragments/finding.html", "morePlaces")
                .allMatch(name -> reference.contains("`" + name + "`"));
    }

    @Test
    void theReadmeTheIndexAndTheMenuListEveryPage() throws IOException {
        List<String> names = pages().stream()
                .map(page -> page.getFileName().toString().replace(".md", ""))
                .filter(name -> !name.equals("index"))
                .toList();
        String readme = Files.readString(README);
        String index = Files.readString(PAGES.resolve("index.md"));
        String menu = Files.readString(PAGES.resolveSibling("site.xml"));

        assertThat(names).contains("getting-started");
        assertThat(names.stream().filter(name -> !readme.contains("/" + name + ".md)")))
                .as("not in the README")
                .isEmpty();
        assertThat(names.stream().filter(name -> !menu.contains('"' + name + ".html")))
                .as("not in site.xml")
                .isEmpty();
        assertThat(names.stream().filter(name -> !index.contains("(" + name + ".md)")))
                .as("not in index.md")
                .isEmpty();
    }

    @Test
    void everyLinkLeadsToAPageAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : Stream.concat(Stream.of(README), pages().stream()).toList()) {
            for (var link : LOCAL_LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1) == null ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + " " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.matches("#+ .*"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> pages = Files.list(PAGES)) {
            return pages.sorted().toList();
        }
    }

    private static void assertCurrent(String name, String text) throws IOException {
        if (Update.WANTED) {
            Files.writeString(PAGES.resolve(name), text);
        }
        assertThat(PAGES.resolve(name)).as(name + " is stale. " + Update.HOW).hasContent(text);
    }
}
