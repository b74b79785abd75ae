package dev.opcompat.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.report.Occurrence;
import dev.opcompat.report.SourceLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepositoryTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /home/ci/work/python/net/model.py     | y = f(x) | python/net/model.py:3
            C:/app/net/model.py                   | y = f(x) | python/net/model.py:3
            /app/other/model.py                   | y = f(x) | other/model.py:1
            /home/ci/work/python/net/model.py     | edited   | python/net/model.py:2
            /venv/site-packages/net/model.py      | y = f(x) | python/net/model.py:3
            /venv/site-packages/timm/model.py     | y = f(x) | exports/m.pt2:1
            /elsewhere/model.py                   | z = g(x) | exports/m.pt2:1
            <stdin>                               | y = f(x) | exports/m.pt2:1
            """)
    void marksTheLineInTheCheckoutOrElseTheModelsFile(String recorded, String code, String marked) throws IOException {
        Files.createDirectories(root.resolve(".git"));
        Files.writeString(
                Files.createDirectories(root.resolve("python/net")).resolve("model.py"), "# new\n\n  y = f(x)\n");
        Files.writeString(Files.createDirectories(root.resolve("other")).resolve("model.py"), "y = f(x)\n");
        Repository repository = Repository.around(root.resolve("python"));

        List<Occurrence> places =
                repository.locate(List.of(new Occurrence("", new SourceLine(recorded, 2, code), List.of("f"))));

        assertThat(repository.placesToMark(places, root.resolve("exports/m.pt2")))
                .extracting(line -> line.file() + ":" + line.line())
                .containsExactly(marked);
    }

    @Test
    void marksTheUsersLineForACallInALibrary() throws IOException {
        Files.writeString(root.resolve("model.py"), "y = bert(x)\n");
        Repository repository = Repository.around(root);
        Occurrence place = new Occurrence(
                "bert",
                new SourceLine("/env/site-packages/transformers/modeling_bert.py", 665, ""),
                List.of("f"),
                new SourceLine("/app/model.py", 1, "y = bert(x)"));

        assertThat(repository.placesToMark(repository.locate(List.of(place)), root.resolve("m.pt2")))
                .containsExactly(new SourceLine("model.py", 1, "y = bert(x)"));
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 1", "3, 2, 1", "4, 4, 3", "6, 7, 5", "99, 7, 5"})
    void marksTheNearestEqualLineWithItsIndentation(int recorded, int line, int indentation) throws IOException {
        Files.writeString(root.resolve("model.py"), "#\n f(x)\n#\n   f(x)\n#\n#\n     f(x)  \n");
        Repository repository = Repository.around(root);

        List<Occurrence> places = repository.locate(
                List.of(new Occurrence("", new SourceLine("/app/model.py", recorded, "f(x)"), List.of("f"))));

        assertThat(repository.placesToMark(places, root.resolve("m.pt2")))
                .containsExactly(new SourceLine("model.py", line, " ".repeat(indentation) + "f(x)"));
    }
}
