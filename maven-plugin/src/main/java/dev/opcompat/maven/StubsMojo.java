package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import dev.opcompat.codegen.Generated;
import dev.opcompat.codegen.stubs.NeededKernels;
import dev.opcompat.codegen.stubs.Stubs;
import java.io.File;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes the header and the registration files of an out-of-tree PyTorch backend. */
@Mojo(name = "stubs", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class StubsMojo extends AbstractMojo {
    /** The YAML file that names the backend and lists its operators. */
    @Parameter(property = "opcompat.stubs.sourceYaml", required = true)
    private File sourceYaml;

    /** The folder for the C++ files. */
    @Parameter(
            property = "opcompat.stubs.outputDirectory",
            defaultValue = "${project.build.directory}/generated-sources/stubs")
    private File outputDirectory;

    /** C++ files that must define exactly the listed kernels. */
    @Parameter(property = "opcompat.stubs.implPaths")
    private List<File> implPaths = List.of();

    /** Logs the kernels that the backend still needs to run these .pt2 files. */
    @Parameter(property = "opcompat.stubs.programs")
    private List<File> programs = List.of();

    /** The native_functions.yaml of the PyTorch that you build against. By default, PyTorch 2.13's operators. */
    @Parameter(property = "opcompat.stubs.nativeFunctions")
    private @Nullable File nativeFunctions;

    /** The tags.yaml that goes with nativeFunctions. By default, the one beside it. */
    @Parameter(property = "opcompat.stubs.tags")
    private @Nullable File tags;

    /** Checks everything, but writes nothing. */
    @Parameter(property = "opcompat.stubs.dryRun", defaultValue = "false")
    private boolean dryRun;

    /** Skips the goal. */
    @Parameter(property = "opcompat.stubs.skip", defaultValue = "false")
    private boolean skip;

    @Override
    public void execute() throws MojoFailureException {
        if (skip) {
            getLog().info("Skipped, as opcompat.stubs.skip is set.");
            return;
        }
        Stubs stubs = Stubs.of(ConfiguredFiles.path(sourceYaml))
                .withImplFiles(ConfiguredFiles.paths(implPaths))
                .withPrograms(ConfiguredFiles.paths(programs));
        if (nativeFunctions != null) {
            stubs = stubs.withNativeFunctions(
                    ConfiguredFiles.path(nativeFunctions), tags == null ? null : ConfiguredFiles.path(tags));
        } else if (tags != null) {
            throw new MojoFailureException("<tags> goes with <nativeFunctions>.");
        }
        try {
            Generated<NeededKernels> generated = stubs.generate();
            if (dryRun) {
                generated.warnings().forEach(getLog()::warn);
                generated.files().keySet().forEach(name -> getLog().info("Would write " + name));
            } else {
                GeneratorLog.write(generated, outputDirectory, getLog());
            }
            if (!programs.isEmpty()) {
                // One message, so that the log's prefix does not end up inside the YAML.
                getLog().info("\n" + generated.summary().toText());
            }
        } catch (OpcompatException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
    }
}
