package dev.opcompat.codegen.oplist;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.codegen.Generated;
import dev.opcompat.codegen.oplist.Selection.Use;
import dev.opcompat.internal.inspect.ProfileSources;
import dev.opcompat.internal.io.FileKind;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Profiles;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Merges the operator lists of models into the three files from which PyTorch builds a runtime for just those models.
 * Instances are immutable.
 *
 * <pre>{@code
 * Oplist.of(List.of(Path.of("detector.yaml"), Path.of("tracker.yaml"))).generate().writeTo(Path.of("generated"));
 * }</pre>
 */
public final class Oplist {
    private final List<Path> models;
    private final List<Path> modelLists;
    private final Path baseFolder;
    private final boolean allOverloadsAllowed;
    private final Optional<String> backend;

    private Oplist(
            List<Path> models,
            List<Path> modelLists,
            Path baseFolder,
            boolean allOverloadsAllowed,
            Optional<String> backend) {
        this.models = List.copyOf(models);
        this.modelLists = List.copyOf(modelLists);
        this.baseFolder = baseFolder;
        this.allOverloadsAllowed = allOverloadsAllowed;
        this.backend = backend;
    }

    /** Merges these YAML operator lists, .pt2 programs and ExecuTorch .pte files. There may be none. */
    public static Oplist of(List<Path> models) {
        return new Oplist(models, List.of(), Path.of(""), false, Optional.empty());
    }

    /** Also merges the models that these text files name, separated by white space. */
    public Oplist withModelLists(List<Path> modelLists) {
        return new Oplist(models, modelLists, baseFolder, allOverloadsAllowed, backend);
    }

    /** Resolves paths, also those inside model lists, against this folder, and names models relative to it. */
    public Oplist withBaseFolder(Path baseFolder) {
        return new Oplist(models, modelLists, baseFolder, allOverloadsAllowed, backend);
    }

    /** Whether a model may ask for all overloads of an operator. By default it may not, as that bloats the runtime. */
    public Oplist withAllOverloadsAllowed(boolean allowed) {
        return new Oplist(models, modelLists, baseFolder, allowed, backend);
    }

    /**
     * Selects for an ExecuTorch runtime, and forecasts each .pt2 by this profile: an id or the path of a user's file.
     * With a .pte among the models, it is {@code executorch} unless set. The files for
     * ExecuTorch's CMake build then take the place of the C++ ones.
     */
    public Oplist withBackend(String backend) {
        return new Oplist(models, modelLists, baseFolder, allOverloadsAllowed, Optional.of(backend));
    }

    /**
     * Reads and merges the models.
     *
     * @throws dev.opcompat.OpcompatException with everything that is wrong in any of them
     */
    public Generated<SelectedOperators> generate() {
        Problems errors = new Problems();
        Problems warnings = new Problems();
        List<Path> files =
                new ArrayList<>(models.stream().map(baseFolder::resolve).toList());
        for (Path list : modelLists) {
            errors.attempt(() -> ModelList.read(baseFolder.resolve(list), baseFolder, errors))
                    .ifPresent(files::addAll);
        }
        if (files.isEmpty() && !modelLists.isEmpty()) {
            warnings.add(
                    new Location(modelLists.get(0).toString(), 1),
                    "names no model, so a runtime built from these files has no operators.");
        }
        Optional<Profile> execuTorch = execuTorch(files);
        List<Selection> selections = new ArrayList<>();
        for (Path file : files) {
            errors.attempt(() -> read(file, execuTorch, errors, warnings)).ifPresent(selections::add);
        }
        if (!allOverloadsAllowed) {
            selections.forEach(selection -> refuseAllOverloads(selection, errors));
        }
        errors.throwIfAny();

        Selection merged = Selection.union(selections);
        Map<String, String> texts = new TreeMap<>(Map.of("selected_operators.yaml", SelectionYaml.of(merged)));
        if (execuTorch.isEmpty()) {
            texts.put("selected_mobile_ops.h", SelectionSources.header(merged));
            texts.put("SupportedMobileModelsRegistration.cpp", SelectionSources.modelRegistration(merged));
        } else {
            texts.putAll(ExecuTorchBuildFiles.of(merged, warnings));
        }
        return new Generated<>(texts, warnings.messages(), summary(merged, files), inputs(files));
    }

    private List<Path> inputs(List<Path> modelFiles) {
        List<Path> inputs = new ArrayList<>(modelFiles);
        modelLists.forEach(list -> inputs.add(baseFolder.resolve(list)));
        inputs.addAll(ProfileSources.of(backend.stream().toList(), baseFolder));
        return inputs;
    }

    /** Empty if the selection is for PyTorch's own runtime. */
    private Optional<Profile> execuTorch(List<Path> files) {
        if (backend.isEmpty() && files.stream().noneMatch(Oplist::isPte)) {
            return Optional.empty();
        }
        Profile profile = Profiles.resolve(List.of(backend.orElse("executorch")), baseFolder)
                .get(0);
        if (profile.runtime() == null) {
            throw new OpcompatException(profile.id() + " has no runtime to select kernels for."
                    + " Choose executorch, executorch-xnnpack, or a profile that extends one of them.");
        }
        return Optional.of(profile);
    }

    /** The one place that knows the kinds of model file. */
    private Selection read(Path file, Optional<Profile> execuTorch, Problems errors, Problems warnings) {
        String model = nameOf(file);
        if (isPte(file) || model.toLowerCase(Locale.ROOT).endsWith(".pte")) {
            return new ExecuTorchModel(file, model, errors).listed();
        }
        if (model.toLowerCase(Locale.ROOT).endsWith(".pt2")) {
            return execuTorch.isPresent()
                    ? new ExecuTorchModel(file, model, errors).forecast(execuTorch.get(), warnings)
                    : ExportedModel.read(file, model, errors, warnings);
        }
        return ModelYaml.read(file, model, errors, warnings);
    }

    private static boolean isPte(Path file) {
        return FileKind.meantBy(file) == FileKind.EXECUTORCH;
    }

    private String nameOf(Path file) {
        Path shown = file.startsWith(baseFolder) ? baseFolder.relativize(file) : file;
        return FileNames.text(shown);
    }

    private static void refuseAllOverloads(Selection selection, Problems errors) {
        for (Map.Entry<String, Use> entry : selection.operators.entrySet()) {
            if (entry.getValue().allOverloadsAt().isPresent()) {
                errors.add(
                        entry.getValue().allOverloadsAt().get(),
                        quote(entry.getKey()) + " includes all overloads."
                                + " Set 'include_all_overloads: false' (the default is true), or allow it with"
                                + " --allow-include-all-overloads (Maven: allowIncludeAllOverloads).");
            }
        }
    }

    private SelectedOperators summary(Selection merged, List<Path> files) {
        List<SelectedOperators.Entry> entries = new ArrayList<>();
        merged.operators.forEach((name, use) -> entries.add(new SelectedOperators.Entry(
                name, use.root(), use.training(), use.allOverloadsAt().isPresent(), use.models())));
        List<String> names = files.stream().map(this::nameOf).distinct().toList();
        return new SelectedOperators(names, merged.allOperators, entries, List.copyOf(merged.caveats));
    }
}
