package dev.opcompat.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimpleLayoutTest {
    private static final String SIMPLE = """
            # A comment
            operators:
              aten::add.Tensor:  # Another
                is_root_operator: Yes
                debug_info:
                - a@v1 # And one more
                - '{"a": [1]}'

              aten::mm: {}
            none:
            keys:
              - v1/6;0,1|6;0
              - []
            count: 12
            """;
    private static final String JSON =
            "{\"info\": {\"model\": {\"md5\": [\"0a\", \"<<\"], \"on\": []}}, \"new\": true}";
    private static final List<String> EDITS = List.of(
            "", " ", "  ", "\n", "\n  ", ":", ": ", "- ", "-", "#", " #", "'", "\"", "[", "}", "&", "?", "\t", "a",
            ", ", "<<", "\\");

    @ParameterizedTest
    @ValueSource(strings = {SIMPLE, JSON})
    void readsOperatorListsAsTheFullParserDoes(String text) {
        assertThat(SimpleLayout.read(text, "a.yaml")).contains(Yaml.parseFully(text, "a.yaml"));
    }

    @ParameterizedTest
    @ValueSource(strings = {SIMPLE, JSON})
    void afterAnyEditItAgreesWithTheFullParserOrDeclines(String original) {
        Random random = new Random(7);
        int read = 0;
        for (int trial = 0; trial < 4000; trial++) {
            StringBuilder edited = new StringBuilder(original);
            for (int edit = random.nextInt(3); edit >= 0; edit--) {
                int at = random.nextInt(edited.length());
                edited.replace(at, at + random.nextInt(3), EDITS.get(random.nextInt(EDITS.size())));
            }
            String text = edited.toString();
            Optional<YamlNode> quick = SimpleLayout.read(text, "a.yaml");
            if (quick.isPresent()) {
                assertThat(quick).as(text).contains(Yaml.parseFully(text, "a.yaml"));
                read++;
            }
        }
        assertThat(read).isBetween(100, 3500);
    }
}
