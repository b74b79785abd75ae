package dev.opcompat.internal.io;

import dev.opcompat.OpcompatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The one rule that every command and goal writes by. An output never replaces an input, another output of the same
 * run, or what a link leads to outside the output folder. Files are compared by where their paths really lead.
 *
 * <p>If one file is refused, none is written, and the {@link OpcompatException} names each.
 */
public final class OutputRule {
    private static final int MOST_LISTED = 10;

    /** What a writer has against replacing a file that exists, beyond the rule itself. */
    @FunctionalInterface
    public interface Objection {
        Objection NONE = file -> Optional.empty();

        /** The rest of a message that starts with the file's name; empty if the file may be replaced. */
        Optional<String> toReplacing(Path file);
    }

    private final Set<Path> inputs;

    /** The inputs are the files that the run reads, or would read if they were there. */
    public OutputRule(Collection<Path> inputs) {
        this.inputs = inputs.stream().map(RealPaths::of).collect(Collectors.toUnmodifiableSet());
    }

    public boolean isInput(Path file) {
        return inputs.contains(RealPaths.of(file));
    }

    /** Throws unless the run may write these files, which the user named. The output folder of each is its own. */
    public void allow(List<Path> files, Objection objection) {
        allow(files, file -> RealPaths.ofName(file).resolveSibling(""), objection);
    }

    /** Throws unless the run may write these files of one output folder. The folder itself may be a link. */
    public void allowIn(Path folder, Collection<Path> files, Objection objection) {
        Path real = RealPaths.of(folder);
        allow(files, file -> real, objection);
    }

    /** Writes files that the user named, all or none, and gives those that changed. */
    public List<Path> write(Map<Path, byte[]> contents, Objection objection) {
        allow(List.copyOf(contents.keySet()), objection);
        return OutputFiles.writeAll(contents);
    }

    /** Writes the files of one output folder, all or none, and gives those that changed. */
    public List<Path> writeIn(Path folder, Map<Path, byte[]> contents, Objection objection) {
        allowIn(folder, contents.keySet(), objection);
        return OutputFiles.writeAll(contents);
    }

    private void allow(Collection<Path> files, UnaryOperator<Path> folderOf, Objection objection) {
        List<String> refusals = new ArrayList<>();
        Map<Path, Path> byTarget = new LinkedHashMap<>();
        for (Path file : files) {
            Path target = RealPaths.of(file);
            Path rival = byTarget.putIfAbsent(target, file);
            refusal(target, folderOf.apply(file))
                    .or(() -> Optional.ofNullable(rival).map(other -> sharedWith(other, file)))
                    .or(() -> Files.isRegularFile(target) ? objection.toReplacing(file) : Optional.empty())
                    .ifPresent(reason -> refusals.add(file + ": " + reason));
        }
        refusals.addAll(filesThatMustBeFolders(byTarget));
        if (!refusals.isEmpty()) {
            int unlisted = refusals.size() - MOST_LISTED;
            throw new OpcompatException(refusals.stream().limit(MOST_LISTED).collect(Collectors.joining("\n"))
                    + (unlisted > 0 ? "\n" + unlisted + " more files are refused." : "") + "\nNothing was written.");
        }
    }

    private Optional<String> refusal(Path target, Path folder) {
        if (inputs.contains(target)) {
            return Optional.of((Files.exists(target)
                            ? "is an input of this run, and an output would replace it."
                            : "is where this run looks for an input, so the next run would read its own output.")
                    + " Write somewhere else.");
        }
        if (!target.startsWith(folder)) {
            return Optional.of("leads through a link to " + target + ", which is outside the output folder."
                    + " Remove the link, or write somewhere else.");
        }
        return Optional.empty();
    }

    private static String sharedWith(Path other, Path file) {
        return (other.equals(file) ? "is named for two outputs" : "is the same file as the output " + other)
                + ", and one would replace the other. Give each a file of its own.";
    }

    private static List<String> filesThatMustBeFolders(Map<Path, Path> byTarget) {
        Map<Path, Path> needed = new HashMap<>();
        byTarget.forEach((target, file) -> {
            Path folder = target.getParent();
            while (folder != null && needed.putIfAbsent(folder, file) == null) {
                folder = folder.getParent();
            }
        });
        return byTarget.entrySet().stream()
                .filter(output -> needed.containsKey(output.getKey()))
                .map(output -> output.getValue() + ": cannot be both an output and a folder that holds the output "
                        + needed.get(output.getKey()) + ".")
                .toList();
    }
}
