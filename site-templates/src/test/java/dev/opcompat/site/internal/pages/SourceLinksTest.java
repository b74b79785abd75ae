package dev.opcompat.site.internal.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import dev.opcompat.report.SourceLine;
import dev.opcompat.site.internal.document.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceLinksTest {
    @TempDir
    Path repository;

    @ParameterizedTest
    @CsvSource({
        "'', /ci/job/src/net.py, https://example.org/src/net.py#L7",
        "'', C:/work/src/net.py, https://example.org/src/net.py#L7",
        "'', ./lib/a (b)#.py, https://example.org/lib/a%20%28b%29%23.py#L7",
        "'', /ci/job/other.py, ''",
        "'', /venv/site-packages/src/net.py, ''",
        "'', ../src/net.py, ''",
        "'', <stdin>, ''",
        "/ci/job, /ci/job/lib/new.py, https://example.org/lib/new.py#L7",
        "C:\\work\\, C:/work/lib/new.py, https://example.org/lib/new.py#L7",
        "/ci/job, /ci/job2/src/net.py, ''"
    })
    void linksOnlyTheRepositorysFiles(String root, String file, String url) throws IOException {
        Files.createFile(Files.createDirectory(repository.resolve("src")).resolve("net.py"));
        Files.createFile(repository.resolve("net.py"));

        Line line =
                new SourceLinks("https://example.org/{path}#L{line}", root, repository).to(new SourceLine(file, 7, ""));

        assertThat(line.spans()).extracting(Line.Span::target).containsExactly(url);
    }

    @ParameterizedTest
    @CsvSource({
        "https://example.org/, has no {path}",
        "https://example.org/{path}#{row}, a placeholder other than",
        "javascript://{path}, does not start with https://",
        "example.org/{path}, does not start with https://",
        "https://example.org/a b/{path}, is not a URL"
    })
    void refusesABadPattern(String pattern, String cause) {
        assertThatThrownBy(() -> SourceLinks.check(pattern))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining(cause);
    }
}
