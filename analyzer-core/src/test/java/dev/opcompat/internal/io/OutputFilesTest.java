package dev.opcompat.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFilesTest {
    @TempDir
    Path folder;

    @Test
    void writesOnlyWhatChanged() throws IOException {
        Path file = folder.resolve("new/folder/file.txt");
        assertThat(OutputFiles.write(file, "one")).isTrue();
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));

        assertThat(OutputFiles.write(file, "one")).isFalse();
        assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();
        assertThat(OutputFiles.write(file, "two")).isTrue();
        assertThat(file).hasContent("two");
    }

    @Test
    void removesTheDraftsOfAKilledRunButNotOfARunningOne() throws IOException {
        for (String old : List.of(".opcompat-0123456789abcdef.tmp", ".opcompat-notes.tmp")) {
            Files.setLastModifiedTime(Files.createFile(folder.resolve(old)), FileTime.fromMillis(0));
        }
        Files.createFile(folder.resolve(".opcompat-fedcba9876543210.tmp"));

        OutputFiles.write(folder.resolve("file"), "text");

        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("file", ".opcompat-notes.tmp", ".opcompat-fedcba9876543210.tmp");
    }

    @Test
    void aFailureLeavesTheEarlierSetAndNoDrafts() throws IOException {
        Path first = Files.writeString(folder.resolve("first"), "old");
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        contents.put(first, new byte[] {1});
        contents.put(first.resolve("second"), new byte[] {2});

        assertThatThrownBy(() -> OutputFiles.writeAll(contents))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining("first is not a folder");
        assertThat(first).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("first");
    }
}
