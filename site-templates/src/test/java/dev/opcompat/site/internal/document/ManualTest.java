package dev.opcompat.site.internal.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
    @Test
    void aChapterLinksWithinThePageAndDropsLinksThatWouldLeaveIt() {
        Manual.Chapter chapter = Manual.render("onnx", """
                # ONNX

                ## From a `.pt2`

                See [above](#from-a-pt2), [fixes](fixes.md), [these](backends.md#findings) and [`check` in CI](ci.md#github).
                """);

        assertThat(chapter.title()).isEqualTo("ONNX");
        assertThat(chapter.text().html()).isEqualTo("""
                <h3 id="onnx.from-a-pt2">From a <code>.pt2</code></h3>
                <p>See <a href="#onnx.from-a-pt2">above</a>, <a href="#fixes">fixes</a>, \
                <a href="#backends.findings">these</a> and <code>check</code> in CI.</p>
                """);
    }

    @Test
    void everyLinkOfTheBundledChaptersLeadsToOneHeading() {
        String html = Manual.chapters().stream().map(each -> each.text().html()).collect(Collectors.joining());
        List<String> anchors = Stream.concat(Manual.CHAPTERS.stream(), all(" id=\"([^\"]+)\"", html).stream())
                .toList();

        assertThat(anchors).doesNotHaveDuplicates();
        assertThat(all("href=\"#([^\"]+)\"", html)).isNotEmpty().isSubsetOf(anchors);
    }

    private static List<String> all(String pattern, String html) {
        return Pattern.compile(pattern)
                .matcher(html)
                .results()
                .map(each -> each.group(1))
                .toList();
    }
}
