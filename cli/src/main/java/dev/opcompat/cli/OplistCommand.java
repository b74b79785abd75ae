package dev.opcompat.cli;

import dev.opcompat.codegen.Generated;
import dev.opcompat.codegen.oplist.Oplist;
import dev.opcompat.codegen.oplist.SelectedOperators;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(name = "oplist", description = "List the operators that models need, to build a smaller runtime.")
final class OplistCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "MODEL|@LIST",
            description = "Operator lists in YAML, or .pt2 or .pte files. @LIST is a text file with the paths of"
                    + " such files.")
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = {"--model-file-list-path", "--model_file_list_path"},
            paramLabel = "MODEL|@LIST",
            description = "Another way to name a model or a list, for scripts written for PyTorch's gen_oplist.")
    private List<String> flaggedInputs = new ArrayList<>();

    @Option(
            names = {"--output-dir", "--output_dir"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the generated files.")
    private Path outputFolder;

    @Option(
            names = {"--allow-include-all-overloads", "--allow_include_all_overloads"},
            description = "Accept operator lists that set include_all_overloads, which makes the runtime larger.")
    private boolean allowAllOverloads;

    @Option(
            names = "--backend",
            paramLabel = "ID",
            description =
                    "Select for an ExecuTorch runtime, and forecast the kernels that each .pt2 needs on this backend.")
    private @Nullable String backend;

    @Option(names = "--summary", description = "Print which models need each operator, and which are for training.")
    private boolean summary;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        List<String> given = new ArrayList<>(flaggedInputs);
        given.addAll(inputs);
        if (given.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Name a model, or an @LIST of models.");
        }
        List<Path> models = new ArrayList<>();
        List<Path> lists = new ArrayList<>();
        for (String argument : given) {
            // As in gen_oplist, a file whose own name starts with @ is a model.
            if (argument.startsWith("@") && !new File(argument).isFile()) {
                lists.add(path(argument.substring(1)));
            } else {
                models.add(path(argument));
            }
        }
        Oplist oplist = Oplist.of(models);
        Generated<SelectedOperators> generated = (backend == null ? oplist : oplist.withBackend(backend))
                .withModelLists(lists)
                .withAllOverloadsAllowed(allowAllOverloads)
                .generate();
        GeneratorOutput output = new GeneratorOutput(spec.commandLine(), generated);
        String written = output.writeTo(outputFolder);
        boolean summaryWanted = summary || spec.commandLine().getParseResult().hasMatchedOption("--format");
        return summaryWanted
                ? output.printSummary(format)
                : output.print(generated.summary().headline() + " " + written);
    }

    private Path path(String argument) {
        try {
            return PathArguments.parse(argument);
        } catch (InvalidPathException | TypeConversionException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
