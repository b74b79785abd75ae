package dev.opcompat.site.internal.charts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Operator;
import dev.opcompat.report.Excerpt;
import dev.opcompat.report.Excerpt.Input;
import dev.opcompat.report.Excerpt.Node;
import dev.opcompat.report.Excerpt.Role;
import dev.opcompat.report.Severity;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PictureTest {
    private static final Operator SAVED = Operator.parse("aten.linear");

    private static Node node(Role role, String name, Severity severity, int... inputs) {
        List<Input> read = Arrays.stream(inputs)
                .mapToObj(input -> new Input(input, "float32[" + input + "]"))
                .toList();
        return new Node(role, name, 1, severity, "", read);
    }

    private static List<String> texts(Picture picture) {
        return picture.labels().stream().map(Picture.Label::text).toList();
    }

    @Test
    void theBandLiesBehindExactlyTheCallsThatAreTaken() {
        Picture picture = Picture.of(
                SAVED,
                new Excerpt(List.of(
                        node(Role.CONSTANT, "weight", null),
                        node(Role.NEIGHBOUR, "aten.relu.default", null),
                        node(Role.STEP, "aten.permute.default", Severity.FALLBACK, 0),
                        node(Role.STEP, "aten.mm.default", null, 1, 2))));
        List<Picture.Box> bands = picture.boxes().stream()
                .filter(box -> box.tone().equals("band"))
                .toList();

        assertThat(picture.boxes().stream()
                        .filter(box -> box.tone().matches("value|call .*"))
                        .map(box -> bands.stream()
                                .anyMatch(band ->
                                        band.y() < box.y() + box.height() && box.y() < band.y() + band.height())))
                .containsExactly(false, true, false, true);
        assertThat(texts(picture))
                .containsSubsequence(
                        "aten.relu",
                        "float32[1]",
                        "the backend's part ends",
                        "aten.linear is lowered to",
                        "aten.permute",
                        "falls back",
                        "the backend's part resumes",
                        "aten.mm");
    }

    @Test
    void aLongNameIsCutInThePictureAndWholeInItsDescription() {
        String name = "acme." + "long_".repeat(20) + "name.default";

        Picture picture = Picture.of(
                Operator.parse(name),
                new Excerpt(List.of(node(Role.INPUT, "x", null), node(Role.STEP, name, Severity.BLOCKED, 0))));

        assertThat(texts(picture))
                .hasSize(3)
                .last()
                .asString()
                .hasSizeLessThan(42)
                .contains("…");
        assertThat(picture.description()).isEqualTo(name + ": blocked; reads float32[0] from input x.");
    }

    @Test
    void edgesThatPassTheSameRowHaveLanesOfTheirOwn() {
        Lanes lanes = new Lanes(List.of(
                node(Role.INPUT, "a", null),
                node(Role.INPUT, "b", null),
                node(Role.INPUT, "c", null),
                node(Role.STEP, "aten.where.self", Severity.BLOCKED, 0, 1, 2),
                node(Role.NEIGHBOUR, "aten.relu.default", null, 3),
                node(Role.OUTPUT, "", null, 3)));

        assertThat(List.of(lanes.of(0), lanes.of(1), lanes.of(3))).containsExactly(1, 0, 0);
        assertThat(lanes.count()).isEqualTo(2);
    }
}
