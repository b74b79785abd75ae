package dev.opcompat.internal.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileKindTest {
    @TempDir
    Path folder;

    @Test
    void contentCountsBeforeTheName() throws IOException {
        for (String name : List.of("a.pt2", "a.pte", "a.onnx")) {
            assertThat(kindOf(name, "\40\0\0\0ET12")).isEqualTo(FileKind.EXECUTORCH);
            assertThat(kindOf(name, "\b\n\22\7pytorch")).isEqualTo(FileKind.ONNX);
            assertThat(kindOf(name, "PK\3\4")).isEqualTo(FileKind.ZIP);
            assertThat(kindOf(name, "GGUF\3\0\0\0")).isEqualTo(FileKind.GGUF);
            assertThat(kindOf(name, "\37\213\b")).isEqualTo(FileKind.GZIP);
            assertThat(kindOf(name, "\200\2}q")).isEqualTo(FileKind.PICKLE);
            assertThat(kindOf(name, "")).isEqualTo(FileKind.EMPTY);
        }
    }

    @Test
    void theNameDecidesWhereTheContentDoesNot() throws IOException {
        assertThat(kindOf("a.PTE", "\40\0")).isEqualTo(FileKind.EXECUTORCH);
        assertThat(kindOf("a.onnx", "\b")).isEqualTo(FileKind.ONNX);
        assertThat(kindOf("a.pt2", "\b")).isEqualTo(FileKind.UNKNOWN);
        assertThat(FileKind.meantBy(folder.resolve("absent.onnx"))).isEqualTo(FileKind.UNKNOWN);
    }

    @Test
    void theLengthAtTheStartOfSafetensorsIsNotTakenForAnotherFormat() {
        assertThat(FileKind.of("PK\3\0\0\0\0\0{")).isEqualTo(FileKind.SAFETENSORS);
        assertThat(FileKind.of("\b\1\22\0\0\0\0\0{")).isEqualTo(FileKind.SAFETENSORS);
    }

    private FileKind kindOf(String name, String content) throws IOException {
        return FileKind.meantBy(Files.writeString(folder.resolve(name), content, ISO_8859_1));
    }
}
