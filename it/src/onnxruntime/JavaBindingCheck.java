import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.opcompat.Opcompat;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Holds opcompat's verdict on each {@code .onnx} of a folder against ONNX Runtime's Java binding. It is run from source,
 * so that only the profile {@code onnxruntime} needs that jar. Exits with 1 unless every sure verdict is right.
 */
public final class JavaBindingCheck {
    private JavaBindingCheck() {}

    public static void main(String[] arguments) throws OrtException {
        OrtEnvironment runtime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
        runtime.setTelemetry(false);
        Report report = Opcompat.create()
                .withBackends(List.of("onnxruntime@" + runtime.getVersion()))
                .inspect(List.of(Path.of(arguments[0])));
        report.notes().forEach(System.out::println);
        report.problems().forEach(problem -> System.out.println(problem.message()));
        Map<String, Integer> results = new TreeMap<>();
        for (ProgramReport model : report.programs()) {
            if (model.provenance().format().equals("onnx")) {
                Assessment ours = model.backends().get(0);
                String error = errorOfLoading(runtime, model.file());
                String result = resultOf(ours.verdict(), error.isEmpty());
                results.merge(result, 1, Integer::sum);
                if (!result.equals("right")) {
                    System.out.println(result + ": " + model.file() + " " + error);
                }
            }
        }
        System.out.println("ONNX Runtime " + runtime.getVersion() + " for Java: " + results);
        boolean isWrong = results.containsKey("false pass") || results.containsKey("false alarm");
        System.exit(isWrong || results.isEmpty() || !report.problems().isEmpty() ? 1 : 0);
    }

    /** Empty if a session can be made. */
    private static String errorOfLoading(OrtEnvironment runtime, String file) {
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            runtime.createSession(file, options).close();
            return "";
        } catch (OrtException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static String resultOf(Verdict ours, boolean loads) {
        if (ours == Verdict.UNCERTAIN) {
            return "uncertain";
        }
        return (ours == Verdict.RUNS) == loads ? "right" : loads ? "false alarm" : "false pass";
    }
}
