package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.cli.Workspace.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs every command that writes, with random options, on a few paths that collide in many ways. A file of the user's
 * may change only if the command line gave it up, and it was no input.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege there.")
class CollidingPathsTest {
    private static final int RUNS = 30;
    private static final List<String> FOLDERS = List.of("a", "b", "a/programs");

    /** Mostly the names that the commands write. */
    private static final List<String> NAMES = List.of(
            "index.md",
            "index.html",
            "m.md",
            "report.json",
            "custom.css",
            "m.opcompat.yaml",
            "selected_operators.yaml",
            "RegisterPrivateUse1.cpp",
            "x");

    private static final String KERNELS =
            "at::Tensor PrivateUse1NativeFunctions::abs(const at::Tensor & self) { return self; }\n";

    private final Random random = new Random(0);
    private final List<Path> inputs = new ArrayList<>();
    private final List<Path> named = new ArrayList<>();
    private final List<Path> givenUp = new ArrayList<>();
    private Workspace user;

    @ParameterizedTest
    @ValueSource(strings = {"report", "check", "dry-run", "snapshot", "fix", "oplist", "stubs"})
    void noFileIsLost(String name, @TempDir Path temporary) throws IOException {
        random.setSeed(name.hashCode());
        Set<Boolean> wasRefused = new HashSet<>();
        for (int i = 0; i < RUNS; i++) {
            user = new Workspace(Files.createDirectory(temporary.toRealPath().resolve("run" + i)));
            String command = name + " " + prepare(name);
            Map<Path, String> before = user.contents();

            Run run = user.run(command);

            Map<Path, String> after = user.contents();
            String what = "run " + i + ": " + command + "\n" + run.err();
            assertThat(run.err()).as(what).doesNotContain("a bug in opcompat");
            if (run.err().contains("Nothing was written")) {
                assertThat(after).as(what).isEqualTo(before);
            }
            assertThat(before.keySet().stream().filter(file -> !before.get(file).equals(after.get(file))))
                    .as(what)
                    .allMatch(file -> !inputs.contains(file) && givenUp.stream().anyMatch(file::startsWith));
            if (run.exit() != 2 && named.size() == 2) {
                assertThat(named.get(0)).as(what).content().contains("<!-- opcompat:check -->");
                assertThat(named.get(1)).as(what).content().contains("sarif-2.1.0");
            }
            if (run.exit() != 2 || run.err().contains("Nothing was written")) {
                wasRefused.add(run.exit() == 2);
            }
        }
        assertThat(wasRefused).as("Some runs must write, and some collide.").hasSize(2);
    }

    /** Fills the folder, and gives the command's arguments. */
    private String prepare(String command) throws IOException {
        inputs.clear();
        named.clear();
        givenUp.clear();
        for (String folder : FOLDERS) {
            Files.createDirectories(user.path(folder));
        }
        user.link("to-a", "a");
        user.write("outside/kept", "Not in any output folder.");
        String model = pick(FOLDERS) + "/m.pt2";
        user.copy(Workspace.V1, model);
        inputs.add(user.path(model));
        for (int i = random.nextInt(3); i > 0; i--) {
            user.write(freeFile(), "The user's own.");
        }
        for (int i = random.nextInt(3); i > 0; i--) {
            user.link(freeFile(), pick(List.of("outside/kept", "outside/absent", model, "a/x", "b/index.md")));
        }
        return switch (command) {
            case "report" -> report(model);
            case "check" -> check(model);
            case "dry-run" -> spelled(model) + " --backend " + profile() + " --output " + namedOutput();
            case "fix" -> spelled(model) + " --backend " + profile() + " --output " + spelled(anyFile());
            case "snapshot" -> snapshot(model);
            case "oplist" ->
                input("operators: {}\n") + " @" + input(user.path(model) + "\n") + " --output-dir "
                        + folderGivingUp("selected_operators.yaml");
            default ->
                "-s " + input("backend: PrivateUse1\ncpp_namespace: acme\nsupported: [abs]\n") + " --impl-path "
                        + input(KERNELS) + " -o " + folderGivingUp("RegisterPrivateUse1.cpp");
        };
    }

    private String report(String model) throws IOException {
        inputs.add(real(user.path(model.replace(".pt2", ".md"))));
        String output = pick(FOLDERS);
        String arguments = spelled(model) + " --backend " + profile() + " --output " + spelled(output);
        if (random.nextInt(3) == 0) {
            String theme = pick(FOLDERS);
            inputs.add(real(user.path(theme + "/custom.css")));
            arguments += " --templates " + spelled(theme);
        }
        if (random.nextBoolean()) {
            givenUp.add(user.path(output));
            arguments += " --force";
        }
        return arguments + baseline(model);
    }

    private String check(String model) throws IOException {
        return spelled(model) + " --backend " + profile() + baseline(model) + " --accepted " + input("accepted: []\n")
                + " --markdown " + namedOutput() + " --sarif " + namedOutput();
    }

    private String snapshot(String model) throws IOException {
        String arguments = spelled(model) + " --backend " + profile() + " --output ";
        for (String folder : FOLDERS) {
            givenUp.add(user.path(folder + "/m.opcompat.yaml")); // A damaged snapshot can be written again.
        }
        return arguments + spelled(random.nextBoolean() ? pick(FOLDERS) : anyFile());
    }

    private String baseline(String model) throws IOException {
        if (random.nextBoolean()) {
            return "";
        }
        user.run("snapshot ./" + model + " --backend tensorrt --output ./outside/taken.yaml");
        return " --baseline " + input(user.read("outside/taken.yaml"));
    }

    /** One that extends another, which is an input as well. */
    private String profile() throws IOException {
        input("name: npu\nsupported: [relu]\n");
        return input("name: npu2\nextends: " + inputs.get(inputs.size() - 1) + "\n");
    }

    private String input(String text) throws IOException {
        String file = freeFile();
        user.write(file, text);
        inputs.add(user.path(file));
        return spelled(file);
    }

    private String namedOutput() throws IOException {
        Path file = user.path(anyFile());
        named.add(file);
        giveUp(file);
        return spelled(user.folder().relativize(file).toString());
    }

    /** The generators replace the files of their own names, as PyTorch's do. */
    private String folderGivingUp(String name) throws IOException {
        String folder = pick(FOLDERS);
        giveUp(user.path(folder).resolve(name));
        return spelled(folder);
    }

    private void giveUp(Path file) throws IOException {
        if (real(file).startsWith(file.getParent())) {
            givenUp.add(real(file));
        }
    }

    private static Path real(Path file) throws IOException {
        return Files.exists(file) ? file.toRealPath() : file;
    }

    private String spelled(String path) {
        return "./" + pick(List.of(path, path, "b/../" + path, "./" + path, path.replaceFirst("^a", "to-a")));
    }

    private String freeFile() {
        String file = anyFile();
        return Files.exists(user.path(file)) || Files.isSymbolicLink(user.path(file)) ? freeFile() : file;
    }

    private String anyFile() {
        return pick(FOLDERS) + "/" + pick(NAMES);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
