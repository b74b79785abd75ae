package dev.opcompat.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.yaml.YamlNode.Kind;
import dev.opcompat.internal.yaml.YamlNode.Mapping;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class YamlTest {
    private final Problems problems = new Problems();

    private Fields fields(String text) {
        return Fields.of(Yaml.parse(text, "a.yaml"), "the file", problems);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-8,false", "UTF-16LE,true", "UTF-16BE,true"})
    void readsEveryEncodingAlike(Charset charset, boolean marked, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("a.yaml");
        String clean = "name: café\nnote: |\n  two\n  lines\n";
        Files.writeString(file, (marked ? "\uFEFF" : "") + clean.replace("\n", "\r\n"), charset);

        assertThat(Yaml.read(file)).isEqualTo(Yaml.parse(clean, file.toString()));
    }

    @Test
    void namesTheLineOfBytesInAnotherEncoding(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), "a: 1\nb: café\n", StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> Yaml.read(file)).hasMessageContaining("a.yaml:2: is not valid UTF-8");
    }

    @Test
    void saysWhatToDoWithUtf16ThatHasNoMark(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), "a: 1\n", StandardCharsets.UTF_16LE);

        assertThatThrownBy(() -> Yaml.read(file)).hasMessageContaining("If it is UTF-16, save it as UTF-8.");
    }

    @Test
    void readsYaml11() {
        Fields fields = fields("""
                base: &base {a: Yes, b: off, c: 1}
                other: &other {a: no, d: ON}
                merged:
                  c: 2
                  <<: [*base, *other]
                version: 2.10
                none:
                ---
                """);
        Fields merged = fields.mapping("merged");

        assertThat(List.of(merged.flag("a", false), merged.flag("b", true), merged.flag("d", false)))
                .containsExactly(true, false, true);
        assertThat(merged.integer("c")).contains(2L);
        assertThat(fields.text("version").orElseThrow().text()).isEqualTo("2.10");
        assertThat(fields.texts("none")).isEmpty();
        assertThat(fields.mapping("none").entries()).isEmpty();
        assertThat(problems.messages()).isEmpty();
    }

    @Test
    void collectsEveryMistakeInTheOrderOfTheLines() {
        Fields fields = fields("flag: 'true'\nlist: abs\noperatrs: []\nitems:\n- a: b\nzzz: 1\n");
        fields.texts("items");
        fields.allowOnly(List.of("flag", "list", "operators", "items"));
        fields.texts("list");
        fields.flag("flag", false);
        fields.requiredText("name");

        assertThat(problems.messages())
                .containsExactly(
                        "a.yaml:1: 'flag' must be true or false, with no quotes, but is the text 'true'.",
                        "a.yaml:1: 'name' is missing.",
                        "a.yaml:2: 'list' must be a list, with '- ' before each item, but is the text 'abs'.",
                        "a.yaml:3: unknown key 'operatrs'. Did you mean 'operators'?",
                        "a.yaml:5: each item of 'items' must be a single value, but this is a mapping."
                                + " Write 'a' alone, with no colon or settings after it.",
                        "a.yaml:6: unknown key 'zzz'. The keys here are: flag, list, operators, items.");
    }

    static Stream<Arguments> refusals() {
        StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
        StringBuilder tower = new StringBuilder("a0: &a0 [x]\n");
        for (int i = 1; i < 100; i++) {
            laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
            tower.append("a%d: &a%d [*a%d]\n".formatted(i, i, i - 1));
        }
        return Stream.of(
                Arguments.of("a: 1\nb: 2\na: 3\n", "a.yaml:3: the key 'a' is already on line 1"),
                Arguments.of("a:\n<<<<<<< HEAD\n- b\n=======\n>>>>>>> x\n", "a.yaml:2: has a merge conflict marker"),
                Arguments.of("a: [b,\n  c\nd: 1", "a.yaml:3: is not valid YAML"),
                Arguments.of("a:\n\t- b\n", "a.yaml:2: is not valid YAML: indent with spaces"),
                Arguments.of("a: 1\nb: \u0007\n", "a.yaml:2: has the control character U+0007"),
                Arguments.of("a: 1\n---\nb: 2\n", "a.yaml:2: starts a second YAML document"),
                Arguments.of("a: 1\nb:\u00A02\nc: 3\n", "a.yaml:2: has a no-break or wide space"),
                Arguments.of("```yaml\na: 1\n```\n", "a.yaml:1: has the ``` of a Markdown code block"),
                Arguments.of("a: &a [*a]\n", "a.yaml:1: the alias '*a' has no complete anchor"),
                Arguments.of("a: !!python/object:os.system x\n", "the tag '!!python/object:os.system' is not"),
                Arguments.of("? [a]\n: b\n", "a key must be a plain value"),
                Arguments.of("<<: 3\n", "takes mappings, not the number 3"),
                Arguments.of("[".repeat(5000), "nested more than 64 levels"),
                Arguments.of(tower.toString(), "nested more than 64 levels"),
                Arguments.of(laughs.toString(), "over the limit of 16,000,000 characters"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("refusals")
    void refusesWithFileAndLine(String text, String message) {
        assertThatThrownBy(() -> Yaml.parse(text, "a.yaml"))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining(message);
    }

    @Property(seed = "7", tries = 3000)
    void anyTextIsReadOrRefusedByName(
            @ForAll
                    @Chars({
                        'a', '1', ' ', '\n', ':', '-', '[', ']', '{', '}', '&', '*', '!', '"', '\\', 'U', '|', '%', '?'
                    })
                    @StringLength(max = 16)
                    String text) {
        try {
            assertThat(Yaml.parse(text, "a.yaml").location().file()).isEqualTo("a.yaml");
        } catch (OpcompatException e) {
            assertThat(e).hasMessageStartingWith("a.yaml");
        }
    }

    @Property(seed = "7", tries = 500)
    void aWrittenScalarReadsBack(@ForAll @StringLength(max = 12) String any) {
        for (String text : List.of(any, "no", "2.10", "a:", "aten::add.Tensor", "v1/6;0,1|6;0", "a #b", "")) {
            Mapping read = (Mapping) Yaml.parse(Yaml.scalar(text) + ": " + Yaml.scalar(text), "a.yaml");

            assertThat(read.get(text)).contains(new Scalar(read.location(), text, Kind.TEXT));
            Mapping inBraces = (Mapping) Yaml.parse("{key: " + Yaml.flowScalar(text) + "}", "a.yaml");
            assertThat(inBraces.get("key")).contains(new Scalar(inBraces.location(), text, Kind.TEXT));
        }
    }
}
