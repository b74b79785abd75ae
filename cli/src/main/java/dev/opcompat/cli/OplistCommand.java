package dev.opcompat.cli;

import dev.opcompat.codegen.Generated;
import dev.opcompat.codegen.oplist.Oplist;
import dev.opcompat.codegen.oplist.SelectedOperators;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "oplist", description = "Merge models' operator lists into the files of a selective build.")
final class OplistCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "MODEL|@LIST", description = "Operator lists in YAML, or programs. @LIST is a file that names some.")
    private List<Path> inputs = new ArrayList<>();

    @Option(
            names = {"--model-file-list-path", "--model_file_list_path"},
            paramLabel = "MODEL|@LIST",
            description = "The same, as gen_oplist takes it.")
    private List<Path> flaggedInputs = new ArrayList<>();

    @Option(
            names = {"--output-dir", "--output_dir"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the three files.")
    private Path outputFolder;

    @Option(
            names = {"--allow-include-all-overloads", "--allow_include_all_overloads"},
            description = "Let a model ask for all overloads of an operator.")
    private boolean allowAllOverloads;

    @Option(names = "--summary", description = "Print which models need each operator, and which are for training.")
    private boolean summary;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        List<Path> given = new ArrayList<>(flaggedInputs);
        given.addAll(inputs);
        if (given.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Name a model, or an @LIST of models.");
        }
        List<Path> lists = given.stream().filter(OplistCommand::isList).toList();
        given.removeAll(lists);
        Generated<SelectedOperators> generated = Oplist.of(given)
                .withModelLists(lists.stream().map(list -> Path.of(list.toString().substring(1))).toList())
                .withAllOverloadsAllowed(allowAllOverloads)
                .generate();
        GeneratorOutput output = new GeneratorOutput(spec.commandLine(), generated);
        String written = output.writeTo(outputFolder);
        boolean summaryWanted = summary || spec.commandLine().getParseResult().hasMatchedOption("--format");
        return summaryWanted ? output.printSummary(format) : output.print(generated.summary().headline() + " " + written);
    }

    private static boolean isList(Path argument) {
        return argument.toString().startsWith("@") && !Files.isRegularFile(argument);
    }
}
