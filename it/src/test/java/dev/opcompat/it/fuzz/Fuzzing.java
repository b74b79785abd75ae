package dev.opcompat.it.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs Jazzer on each {@link Target} in turn; the Maven profile {@code fuzz} starts it. The inputs that found new code
 * and those that found a fault stay in {@code target/fuzz}, and the next run goes on from the former.
 */
public final class Fuzzing {
    private static final Path FOLDER = Path.of("target/fuzz");
    private static final int MOST_FAULTS = 20;

    private static Target target;
    private static Driver driver;

    private Fuzzing() {}

    /** Takes the seconds for each target, and then {@code all} or some of their names with commas between. */
    public static void main(String[] args) throws IOException, InterruptedException {
        List<Target> faulty = new ArrayList<>();
        List<Target> chosen = args[1].equals("all")
                ? List.of(Target.values())
                : List.of(args[1].toUpperCase(Locale.ROOT).split(",")).stream()
                        .map(Target::valueOf)
                        .toList();
        for (Target each : chosen) {
            if (!survives(each, Integer.parseInt(args[0]))) {
                faulty.add(each);
            }
        }
        if (!faulty.isEmpty()) {
            throw new AssertionError("Faults in " + faulty + ". Their inputs are in " + FOLDER.toAbsolutePath());
        }
    }

    private static boolean survives(Target target, int seconds) throws IOException, InterruptedException {
        Path corpus = Files.createDirectories(folderOf(target).resolve("corpus"));
        List<byte[]> seeds = target.seeds();
        for (int index = 0; index < seeds.size(); index++) {
            Files.write(corpus.resolve("seed-" + index), seeds.get(index));
        }
        Process jazzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Fuzzing.class.getName(),
                        "--target_args=" + target,
                        "--instrumentation_includes=dev.opcompat.**",
                        "--instrumentation_excludes=dev.opcompat.it.**",
                        "--custom_hook_includes=dev.opcompat.internal.**",
                        "--keep_going=" + MOST_FAULTS,
                        "--reproducer_path=" + folderOf(target),
                        "-artifact_prefix=" + folderOf(target) + "/",
                        "-max_total_time=" + seconds,
                        "-timeout=30",
                        "-max_len=" + target.longestInput(),
                        // Comparisons hint at bytes to try, which means nothing where the bytes are edits.
                        target == Target.GRAPH ? "--trace=indir" : "--trace=cmp",
                        "-print_final_stats=1",
                        corpus.toString())
                .inheritIO()
                .start();
        // Jazzer goes on after a fault, and then exits as if there had been none.
        return jazzer.waitFor() == 0
                && folderOf(target).toFile().list((in, name) -> name.startsWith("crash-")).length == 0;
    }

    private static Path folderOf(Target target) {
        return FOLDER.resolve(target.name().toLowerCase(Locale.ROOT));
    }

    /** Called by Jazzer. */
    public static void fuzzerInitialize(String[] args) throws IOException {
        target = Target.valueOf(args[0]);
        driver = new Driver(Files.createDirectories(folderOf(target).resolve("work")));
    }

    /** Called by Jazzer. */
    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        target.takes(input, driver);
    }
}
