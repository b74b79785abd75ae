package dev.opcompat.site.internal.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.GraphCounts;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Provenance;
import dev.opcompat.report.Report;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import dev.opcompat.report.Weights;
import dev.opcompat.site.internal.twins.Twins;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModulesTest {
    private static final Weights.Tally NONE = new Weights.Tally(Map.of(), Map.of());

    private static Weights layers(int count) {
        List<Weights.InModule> modules = new ArrayList<>(List.of(new Weights.InModule("head", 0, 0, 0, 5)));
        for (int i = 0; i < count; i++) {
            modules.add(new Weights.InModule("layers." + i + ".attn", 0, 0, 0, 10));
            modules.add(new Weights.InModule("layers." + i + ".mlp", 0, 0, 0, 11));
        }
        return new Weights(NONE, NONE, NONE, null, modules);
    }

    private static String tree(Weights weights, String troubled) {
        Operator operator = Operator.aten("cummax");
        Finding finding = new Finding(
                FindingKind.NO_CONVERTER,
                Severity.BLOCKED,
                operator,
                List.of(),
                List.of(),
                "",
                List.of(),
                List.of(new Occurrence(troubled, null, List.of("n"))));
        ProgramReport program = new ProgramReport(
                "f",
                "n",
                new Provenance("pt2", "8", null, ""),
                weights,
                new CallSignature(List.of(), List.of(), "", "", List.of()),
                new GraphCounts(Map.of(), Map.of(), Map.of()),
                List.of(),
                List.of(),
                List.of(),
                List.of(new Assessment("onnx@2.13", "", Verdict.BLOCKED, List.of(finding), List.of(), null)),
                null);
        Links links = Links.of(new Report(List.of(program), List.of()), false);
        ProgramPage page = ProgramPage.of(program, null, new Baselines(null), links, SourceLinks.NONE);
        String twin = Twins.of(page, "", Map.of()).orElseThrow();
        return twin.substring(twin.indexOf("- `(root)`"), twin.indexOf("\n## Inputs"));
    }

    @Test
    void foldsLayersThatShareAFinding() {
        assertThat(tree(layers(40), "layers.*.attn")).isEqualTo("""
                - `(root)` **blocked** (845 B)
                    - `head` (5 B)
                    - `layers.*` × 40 **blocked** (840 B)
                        - `attn` **blocked** (400 B)
                            - **blocked** `aten.cummax.default` on [onnx](#onnx--no-converter--aten--cummax--default)
                        - `mlp` (440 B)
                """);
    }

    @Test
    void keepsLayersApartIfOnlyOneIsInTrouble() {
        assertThat(tree(layers(3), "layers.1.mlp"))
                .contains("- `0` (21 B)", "- `1` **blocked** (21 B)", "- `2` (21 B)");
    }

    @Test
    void showsATroubledModuleAmongTooManyToList() {
        assertThat(tree(layers(100), "layers.99")).contains("- `99` **blocked**", "- and 60 more");
    }

    @Test
    void splitsTheHeaviestModuleAndLosesNoByte() {
        assertThat(Modules.heaviest(layers(40), 10))
                .containsOnly(entry("head", 5L), entry("layers.*.attn", 400L), entry("layers.*.mlp", 440L));
    }

    /** So many that searching them all for each one would not end. */
    @Test
    void weighsEachOfVeryManySiblings() {
        List<Weights.InModule> siblings = IntStream.rangeClosed(1, 200_000)
                .mapToObj(i -> new Weights.InModule("net.m" + i, 0, 0, 0, i))
                .toList();

        Map<String, Long> sizes = Modules.heaviest(new Weights(NONE, NONE, NONE, null, siblings), 10);

        assertThat(sizes.size()).isEqualTo(200_000);
        assertThat(sizes.get("net.m777")).isEqualTo(777);
    }
}
