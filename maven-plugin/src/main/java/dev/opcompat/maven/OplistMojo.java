package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import dev.opcompat.codegen.Generated;
import dev.opcompat.codegen.oplist.Oplist;
import dev.opcompat.codegen.oplist.SelectedOperators;
import java.io.File;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Merges the operator lists of models into the files from which PyTorch builds a runtime for just those models. */
@Mojo(name = "oplist", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class OplistMojo extends AbstractMojo {
    @Parameter(defaultValue = "${basedir}", readonly = true, required = true)
    private File baseDirectory;

    /** Operator lists in YAML, or .pt2 or .pte files. */
    @Parameter(property = "opcompat.oplist.models")
    private List<File> models = List.of();

    /** Text files that name further models, relative to the project's folder and separated by white space. */
    @Parameter(property = "opcompat.oplist.modelLists")
    private List<File> modelLists = List.of();

    /** The folder for the generated files. */
    @Parameter(
            property = "opcompat.oplist.outputDirectory",
            defaultValue = "${project.build.directory}/generated-sources/oplist")
    private File outputDirectory;

    /** Accepts operator lists that set include_all_overloads, which makes the runtime larger. */
    @Parameter(property = "opcompat.oplist.allowIncludeAllOverloads", defaultValue = "false")
    private boolean allowIncludeAllOverloads;

    /** Selects for an ExecuTorch runtime, and forecasts the kernels that each .pt2 needs on this backend. */
    @Parameter(property = "opcompat.oplist.backend")
    private @Nullable String backend;

    /** Logs which models need each operator, and which operators are for training. */
    @Parameter(property = "opcompat.oplist.summary", defaultValue = "false")
    private boolean summary;

    /** Skips the goal. */
    @Parameter(property = "opcompat.oplist.skip", defaultValue = "false")
    private boolean skip;

    @Override
    public void execute() throws MojoFailureException {
        if (skip) {
            getLog().info("Skipped, as opcompat.oplist.skip is set.");
            return;
        }
        if (models.isEmpty() && modelLists.isEmpty()) {
            throw new MojoFailureException(
                    "Name the models in <models> or <modelLists>, or with -Dopcompat.oplist.models=FILE,FILE.");
        }
        try {
            Oplist oplist = Oplist.of(ConfiguredFiles.paths(models));
            Generated<SelectedOperators> generated = (backend == null ? oplist : oplist.withBackend(backend))
                    .withModelLists(ConfiguredFiles.paths(modelLists))
                    .withBaseFolder(ConfiguredFiles.path(baseDirectory))
                    .withAllOverloadsAllowed(allowIncludeAllOverloads)
                    .generate();
            SelectedOperators selected = generated.summary();
            (summary ? selected.toText() : selected.headline()).lines().forEach(getLog()::info);
            GeneratorLog.write(generated, outputDirectory, getLog());
        } catch (OpcompatException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
    }
}
