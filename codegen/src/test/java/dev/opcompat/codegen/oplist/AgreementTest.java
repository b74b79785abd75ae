package dev.opcompat.codegen.oplist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Segment;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The verdict, the dry run, the list of kernels and the advice are four views of one lowered graph. */
class AgreementTest {
    private static final Path RESOURCES = Path.of("../analyzer-core/src/test/resources");
    private static final Pattern PROFILE_ID = Pattern.compile("[a-z-]+@\\d+\\.\\d+");

    @Provide
    Arbitrary<Path> programs() throws IOException {
        List<Path> programs = new ArrayList<>();
        for (String folder : List.of("shipped", "verdicts", "executorch")) {
            try (Stream<Path> files = Files.list(RESOURCES.resolve(folder))) {
                files.filter(file -> file.toString().endsWith(".pt2")).sorted().forEach(programs::add);
            }
        }
        return Arbitraries.of(programs);
    }

    @Provide
    Arbitrary<String> profiles() {
        return Arbitraries.of(
                "onnx@2.16",
                "onnx@2.9",
                "tensorrt@2.15",
                "tensorrt@2.13",
                "executorch@1.6",
                "executorch-xnnpack@1.6",
                "executorch-xnnpack@1.0",
                "core-aten",
                "xla");
    }

    @Provide
    Arbitrary<String> runtimes() {
        return Arbitraries.of("executorch@1.6", "executorch-xnnpack@1.6", "executorch@1.0", "executorch-xnnpack@1.0");
    }

    private static Assessment judged(String profile, Path program) {
        return Opcompat.create()
                .withBackends(List.of(profile))
                .inspect(List.of(program))
                .programs()
                .get(0)
                .backends()
                .get(0);
    }

    private static Verdict withOnly(List<String> kernels, String runtime, Path program) throws IOException {
        Path profile = Files.createTempFile("app", ".yaml");
        try {
            String quoted = kernels.stream().map(name -> "'" + name + "'").collect(Collectors.joining(", "));
            Files.writeString(profile, "extends: " + runtime + "\nonly-kernels: [" + quoted + "]\n");
            return judged(profile.toString(), program).verdict();
        } finally {
            Files.delete(profile);
        }
    }

    @Property(tries = 500, seed = "1")
    void theDryRunShowsWhatTheVerdictSays(@ForAll("programs") Path program, @ForAll("profiles") String profile) {
        Assessment assessment = judged(profile, program);
        Partition partition = Opcompat.create()
                .withBackends(List.of(profile))
                .dryRun(List.of(program))
                .programs()
                .get(0)
                .partition();
        Set<Operator> leftOut = partition.fallbacks().stream()
                .flatMap(fallback -> fallback.nodes().stream())
                .filter(call -> call.cause() != Segment.Cause.BLOCK_TOO_SMALL && !isBookkeeping(call.operator()))
                .map(Segment.Call::savedOperator)
                .collect(Collectors.toSet());

        assertThat(partition.warnings().stream().anyMatch(warning -> warning.contains("is blocked")))
                .isEqualTo(assessment.verdict() == Verdict.BLOCKED);
        if (assessment.verdict() == Verdict.RUNS || assessment.verdict() == Verdict.FALLS_BACK) {
            assertThat(leftOut.isEmpty()).as("left out: %s", leftOut).isEqualTo(assessment.verdict() == Verdict.RUNS);
        }
    }

    /** A delegate leaves arithmetic on sizes alone, which is no reason to say that the program falls back. */
    private static boolean isBookkeeping(Operator operator) {
        return !operator.namespace().equals("aten")
                        && !operator.isHigherOrder()
                        && operator.overload().isEmpty()
                || operator.name().startsWith("sym_");
    }

    @Property(tries = 200, seed = "2")
    void aRuntimeNeedsAllTheListedKernelsAndNoOthers(
            @ForAll("programs") Path program, @ForAll("runtimes") String runtime, @ForAll @IntRange(max = 99) int pick)
            throws IOException {
        Verdict verdict = judged(runtime, program).verdict();
        Assume.that(verdict == Verdict.RUNS || verdict == Verdict.FALLS_BACK);
        List<String> kernels = new ArrayList<>();
        Oplist.of(List.of(program))
                .withBackend(runtime)
                .generate()
                .summary()
                .operators()
                .forEach(each -> kernels.add(each.name()));
        kernels.removeIf(name -> name.contains("prim::") || name.contains("::sym_") || name.contains("_local_scalar"));

        assertThat(withOnly(kernels, runtime, program)).isEqualTo(verdict);
        if (!kernels.isEmpty()) {
            String missing = kernels.remove(pick % kernels.size());
            assertThat(withOnly(kernels, runtime, program))
                    .as("without %s", missing)
                    .isIn(Verdict.BLOCKED, Verdict.UNCERTAIN);
        }
    }

    @Property(tries = 500, seed = "3")
    void adviceNamesOnlyProfilesThatTakeTheCalls(@ForAll("programs") Path program, @ForAll("profiles") String profile) {
        String backend = profile.split("@", -1)[0];
        for (Finding finding : judged(profile, program).findings()) {
            List<String> named = finding.advice().stream()
                    .filter(advice -> advice.matches(".* takes? it\\."))
                    .flatMap(advice -> PROFILE_ID.matcher(advice).results().map(MatchResult::group))
                    .toList();
            for (String other : named) {
                Assessment there = judged(other, program);
                assertThat(there.findings())
                        .filteredOn(each -> each.severity() != Severity.WARNING)
                        .noneMatch(each -> nodesOf(each).stream().anyMatch(nodesOf(finding)::contains));
                if (!other.startsWith(backend + "@")) {
                    assertThat(there.verdict()).as(other).isNotEqualTo(Verdict.BLOCKED);
                }
            }
        }
    }

    private static List<String> nodesOf(Finding finding) {
        return finding.occurrences().stream()
                .flatMap(place -> place.nodes().stream().map(node -> finding.operator() + " " + node))
                .toList();
    }
}
