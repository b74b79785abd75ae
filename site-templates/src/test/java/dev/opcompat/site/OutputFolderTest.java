package dev.opcompat.site;

import static org.assertj.core.api.Assertions.assertThat;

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
        new OutputFolder(temporary.resolve("site"))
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
}
