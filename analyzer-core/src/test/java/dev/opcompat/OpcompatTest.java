package dev.opcompat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpcompatTest {
    @TempDir
    Path folder;

    @Test
    void oneBadFileDoesNotHideTheOthers() throws IOException {
        copy("cond", "good.pt2");
        Files.createFile(folder.resolve("bad.pt2"));

        Report report = inspect("bad.pt2", "good.pt2");

        assertThat(report.programs()).extracting(ProgramReport::file).containsExactly("good.pt2");
        assertThat(report.problems()).extracting(Problem::file).containsExactly("bad.pt2");
    }

    @Test
    void searchesFoldersInOrderButNotHiddenOrExcludedOnes() throws IOException {
        for (String file : List.of("z.pt2", "sub/A.PT2", ".venv/x.pt2", "._z.pt2", "old/z.pt2", "notes.txt")) {
            copy("cond", "models/" + file);
        }

        Report report = Opcompat.create()
                .withBaseFolder(folder)
                .withExcluded(List.of(Path.of("models/old")))
                .inspect(List.of(Path.of("models")));

        assertThat(report.programs())
                .extracting(ProgramReport::name, ProgramReport::file)
                .containsExactly(tuple("sub/A", "models/sub/A.PT2"), tuple("z", "models/z.pt2"));
    }

    @Test
    void anEmptyFolderIsAProblemUnlessItIsOnlySearched() {
        assertThat(inspect(".").problems()).singleElement().asString().contains("holds no .pt2");
        assertThat(Opcompat.create().search(List.of(folder, folder.resolve("absent"))))
                .isEqualTo(new Report(List.of(), List.of()));
    }

    @Test
    void everyProgramGetsANameOfItsOwn() throws IOException {
        copy("cond", "v1/model.pt2");
        copy("cond", "v2/model.pt2");
        copy("two_models", "both.pt2");

        assertThat(inspect("v1/model.pt2", "v2/model.pt2", "v1/../v1/model.pt2", "both.pt2")
                        .programs())
                .extracting(ProgramReport::name)
                .containsExactly("v1/model", "v2/model", "both:decoder", "both:encoder");
    }

    private Report inspect(String... paths) {
        return Opcompat.create()
                .withBaseFolder(folder)
                .inspect(Stream.of(paths).map(Path::of).toList());
    }

    private void copy(String fixture, String target) throws IOException {
        Files.createDirectories(folder.resolve(target).getParent());
        Files.copy(Fixtures.path(fixture), folder.resolve(target));
    }
}
