package dev.opcompat.it;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Times whole {@code dry-run} processes against the {@link StreamingFloor}, and prints a Markdown table. The arguments
 * are programs. Run it from the project's root, with the packaged command and these classes on the class path.
 */
final class DryRunBenchmark {
    private static final int RUNS = 5;
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private DryRunBenchmark() {}

    public static void main(String[] programs) throws IOException, InterruptedException {
        System.out.println("| Program | Floor | Fast partitioner | Global partitioner |\n|---|---|---|---|");
        for (String program : programs) {
            String classPath = System.getProperty("java.class.path");
            double floor = medianSeconds(List.of("-cp", classPath, StreamingFloor.class.getName(), program));
            System.out.printf(Locale.ROOT, "| %s | %.2f s |", Path.of(program).getFileName(), floor);
            for (String partitioner : List.of("fast", "global")) {
                List<String> arguments =
                        new ArrayList<>(List.of("-jar", "cli/target/opcompat.jar", "dry-run", program));
                arguments.addAll(List.of("--backend", "tensorrt", "--partitioner", partitioner, "--format", "json"));
                double seconds = medianSeconds(arguments);
                System.out.printf(Locale.ROOT, " %.2f s, %.1f times the floor |", seconds, seconds / floor);
            }
            System.out.println();
        }
    }

    private static double medianSeconds(List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(arguments);
        ProcessBuilder process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        double[] seconds = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            if (process.start().waitFor() != 0) {
                throw new IOException("This failed: " + String.join(" ", command));
            }
            seconds[run] = (double) (System.nanoTime() - start) / 1e9;
        }
        Arrays.sort(seconds);
        return seconds[RUNS / 2];
    }
}
