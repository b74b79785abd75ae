package dev.opcompat.internal.profile;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.torchgen.BackendFile;
import dev.opcompat.internal.torchgen.BackendOperators;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a user's profile: changes to another profile, a new backend, or a torchgen backend file. */
final class UserProfiles {
    private static final int FORMAT = 1;
    private static final int MAX_EXTENDS = 20;
    private static final List<String> KEYS = List.of(
            "format",
            "name",
            "extends",
            "lowering",
            "unsupported",
            "supported",
            "forbidden",
            "kernels",
            "only-kernels",
            "delegates");

    private final Path file;
    private final List<Path> extending;
    private final Problems problems = new Problems();

    private UserProfiles(Path file, List<Path> extending) {
        this.file = file;
        this.extending = extending;
    }

    static Profile read(String path, @Nullable Path baseFolder) {
        return new UserProfiles(resolve(path, baseFolder), List.of()).read();
    }

    private static Path resolve(String path, @Nullable Path folder) {
        try {
            return FileNames.resolve(folder, path.strip());
        } catch (InvalidPathException e) {
            throw new OpcompatException(quote(path) + " is not a path: " + e.getReason() + ".");
        }
    }

    private Profile read() {
        YamlNode document = Yaml.read(file);
        if (KernelFile.resembles(document)) {
            throw new OpcompatException(
                    file + ": this is a list of ExecuTorch kernels, not a profile. Write a profile with"
                            + " 'extends: executorch', and name this file under 'only-kernels', or under 'kernels' to add them.");
        }
        Profile profile = BackendFile.resembles(document) ? kernelList(document) : own(document);
        problems.throwIfAny();
        return profile;
    }

    private Profile kernelList(YamlNode document) {
        BackendFile backend = BackendFile.from(document, problems);
        BackendOperators names = new BackendOperators(Catalog.bundled());
        Set<Operator> kernels = new HashSet<>();
        Stream.of(backend.supported(), backend.fullCodegen(), backend.autograd())
                .flatMap(List::stream)
                .forEach(name -> names.resolve(name, problems).ifPresent(entry -> kernels.add(entry.operator())));
        String key = backend.backend().map(Scalar::text).orElse("");
        Traits traits = Traits.declared(key, "the CPU", "has no kernel");
        String revision = Checksums.of(
                key + backend.useOutAsPrimary() + kernels.stream().sorted().toList());
        return new KernelLists(key, backend.useOutAsPrimary(), kernels).profile(fileName(), revision, traits);
    }

    private Profile own(YamlNode document) {
        Fields fields = Fields.of(document, "a profile", problems);
        if (fields.integer("format").filter(format -> format != FORMAT).isPresent()) {
            problems.add(
                    fields.locationOf("format"), "this release reads format " + FORMAT + " only. Update opcompat.");
            problems.throwIfAny();
        }
        fields.allowOnly(KEYS);
        String name = name(fields);
        Optional<Boolean> blocks =
                choice(fields, "unsupported", List.of("blocks", "falls-back")).map("blocks"::equals);
        Optional<String> lowering = choice(fields, "lowering", List.of("core-aten", "composite", "none"));
        Optional<Profile> extended = fields.textIfWritten("extends").flatMap(this::extended);
        if (fields.has("extends") && fields.has("lowering")) {
            problems.add(
                    fields.locationOf("lowering"), "'lowering' is for a new backend; this one has it from 'extends'.");
        } else if (!fields.has("extends") && fields.node("supported").isEmpty() && problems.isEmpty()) {
            problems.add(
                    fields.location(), "a profile needs 'extends', or the 'supported' operators of a new backend.");
        }
        Profile base = extended.orElseGet(() -> lowering.orElse("").equals("composite")
                ? BundledProfiles.composite()
                : BundledProfiles.get("core-aten"));
        base = RuntimeLists.applied(fields, base, path -> resolve(path, file.getParent()), problems);
        OperatorLists lists = new OperatorLists(fields, base, problems);
        // Of the meaning rather than the file's bytes, so that comments and line ends are no change.
        String revision = Checksums.of(base.revision() + lowering.orElse("") + blocks + lists.canonicalText());
        if (extended.isEmpty()) {
            ListedStages.Decomposition decomposition = switch (lowering.orElse("")) {
                case "none" -> ListedStages.Decomposition.NONE;
                case "composite" -> ListedStages.Decomposition.COMPOSITE;
                default -> ListedStages.Decomposition.FULL;
            };
            Traits traits = Traits.declared(name, "PyTorch", "is not supported");
            base = ListedStages.profile(base, traits, lists, decomposition, false);
        }
        return lists.appliedTo(base, blocks.map(isSo -> !isSo)).named(name, revision, name);
    }

    private Optional<Profile> extended(Scalar base) {
        try {
            if (!Profiles.isFile(base.text())) {
                return Optional.of(BundledProfiles.get(base.text()));
            }
            List<Path> chain = new ArrayList<>(extending);
            chain.add(file.toAbsolutePath().normalize());
            Path next = resolve(base.text(), file.getParent());
            if (chain.contains(next.toAbsolutePath().normalize())) {
                String names =
                        chain.stream().map(path -> path.getFileName() + " -> ").collect(Collectors.joining());
                throw new OpcompatException(
                        "these profiles extend each other in a circle: " + names + base.text() + ".");
            }
            if (chain.size() > MAX_EXTENDS) {
                throw new OpcompatException(
                        "over " + MAX_EXTENDS
                                + " profiles extend each other here, which is the limit. Join some, or look for a circle of links.");
            }
            return problems.attempt(() -> new UserProfiles(next, chain).read());
        } catch (OpcompatException e) {
            problems.add(base.location(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private String name(Fields fields) {
        Optional<Scalar> given = fields.text("name");
        if (given.isPresent() && !given.get().text().matches("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._@+-]{0,63}")) {
            problems.add(
                    given.get().location(),
                    "the name " + quote(given.get().text())
                            + " must be at most 64 letters, digits, spaces and . _ - @ +, and start with a letter or digit.");
        }
        // macOS writes an accent apart from its letter, and a snapshot must find the backend by name everywhere.
        return Normalizer.normalize(given.map(Scalar::text).orElseGet(this::fileName), Normalizer.Form.NFC);
    }

    /** A file called like a bundled backend keeps its extension, so that no report confuses the two. */
    private String fileName() {
        String whole = ProgramFiles.lastName(file);
        String stem = whole.replaceFirst("(?i)\\.ya?ml$", "");
        return stem.isEmpty() || BundledProfiles.names().contains(BundledProfiles.nameOf(stem)) ? whole : stem;
    }

    private Optional<String> choice(Fields fields, String key, List<String> choices) {
        return fields.text(key).flatMap(value -> {
            String typed = value.text().toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
            Optional<String> meant = choices.stream()
                    .filter(each -> each.replace("-", "").equals(typed))
                    .findFirst();
            if (meant.isEmpty()) {
                problems.add(
                        value.location(),
                        quote(key) + " must be one of " + String.join(", ", choices) + ", not " + quote(value.text())
                                + "." + Suggestions.didYouMean(value.text(), choices));
            }
            return meant;
        });
    }
}
