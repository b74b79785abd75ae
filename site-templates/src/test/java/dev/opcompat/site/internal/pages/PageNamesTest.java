package dev.opcompat.site.internal.pages;

import static org.assertj.core.api.Assertions.assertThat;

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
}
