package dev.opcompat.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.OutputRule;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
    @TempDir
    Path temporary;

    private void write(String... names) {
        new OutputFolder(temporary.resolve("site"), new OutputRule(List.of()), false)
                .replaceWith(Stream.of(names)
                        .collect(Collectors.toMap(name -> name, name -> "ours".getBytes(StandardCharsets.UTF_8))));
    }

    @Test
    void removesItsOwnStaleFilesAndNothingElse() throws IOException {
        Path site = temporary.resolve("site");
        write("index.html", "programs/old.html", "programs/edited.html", "badges/old/onnx.svg");
        Files.writeString(site.resolve("programs/edited.html"), "theirs");
        Files.writeString(site.resolve("programs/own.html"), "ours");

        write("index.html");

        assertThat(site.resolve("programs/old.html")).doesNotExist();
        assertThat(site.resolve("badges")).doesNotExist();
        assertThat(site.resolve("programs/edited.html")).hasContent("theirs");
        assertThat(site.resolve("programs/own.html")).exists();
        assertThat(site.resolve("index.html")).exists();
    }

    @Test
    void aDamagedListRemovesNothingOutsideTheFolder() throws IOException {
        write("page.html");
        Path outside = Files.writeString(temporary.resolve("outside.html"), "ours");
        Path list = temporary.resolve("site").resolve(OutputFolder.LIST);
        String entry = Files.readAllLines(list).get(1);
        Files.write(
                list,
                List.of(
                        "nonsense",
                        entry.replace("page.html", "../outside.html"),
                        entry.replace("page.html", outside.toString()),
                        entry + "\0"));

        write("index.html");

        assertThat(outside).exists();
    }

    @Test
    void knowsTheFilesOfARunThatWasInterrupted() throws IOException {
        Path site = temporary.resolve("site");
        write("a.txt", "b.txt");
        Files.writeString(site.resolve("b.txt"), "newer");
        Files.writeString(
                site.resolve(OutputFolder.LIST),
                Files.readString(site.resolve(OutputFolder.LIST)) + Checksums.of("newer") + " a.txt\n"
                        + Checksums.of("newer") + " b.txt\n");

        write("a.txt", "b.txt");

        assertThat(site.resolve("b.txt")).hasContent("ours");
        assertThat(site.resolve(OutputFolder.LIST)).content().hasLineCount(3);
    }
}
