package dev.opcompat.site.internal.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PageNamesTest {
    @Test
    void aNameNeverSteersAPath() {
        PageNames names = new PageNames();

        assertThat(Stream.of("../../etc/x", "Net", "net", "层", "NUL", "a".repeat(300))
                        .map(names::claim))
                .containsExactly("etc-x", "net", "net-2", "program", "program-nul", "a".repeat(80));
    }

    @Test
    void aProgramKeepsItsLettersInAnyScript() {
        List<String> programs = List.of("语音/模型", "Распознавание v2", "gro\u0308ße", "ΟΔΟΣ", "οδοσ", "../層", "net 🚀");

        Map<String, PageNames.OfProgram> names = PageNames.ofPrograms(programs);

        assertThat(programs.stream().map(program -> names.get(program).own()))
                .containsExactly("语音-模型", "распознавание-v2", "größe", "οδος", "οδοσ-2", "層", "net");
        assertThat(programs.stream().map(program -> names.get(program).ascii()))
                .containsExactly("program", "v2", "gro-e", "program-2", "program-3", "program-4", "net");
    }

    @Test
    void aLongNameFitsEveryFileSystem() {
        String name = "𠀀".repeat(300);

        assertThat((PageNames.ofPrograms(List.of(name)).get(name).own() + "-999.html").getBytes(StandardCharsets.UTF_8))
                .hasSizeLessThanOrEqualTo(255);
    }
}
