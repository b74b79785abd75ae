package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one version of one backend does.
 *
 * @param id such as {@code onnx@2.13}, {@code onnx@2.13+opset23}, or the name in a user's file
 * @param revision a checksum of all that it was made from
 * @param stages in order. A program enters at the first of its dialect.
 * @param functionalizes whether it turns in-place calls into functional ones first
 * @param known the operators that it has heard of, which are slow to list
 * @param vouchedFor those that a user says it takes, so that no recording has to
 * @param runtime null unless the backend's programs name the kernels that an app must link
 */
public record Profile(
        String id,
        String revision,
        Traits traits,
        List<Stage> stages,
        boolean functionalizes,
        Supplier<SortedSet<Operator>> known,
        Set<Operator> vouchedFor,
        @Nullable DeviceRuntime runtime) {

    /** Sorted. */
    public List<Operator> operators() {
        return List.copyOf(known.get());
    }

    /** The stage that decides which operators the backend has. */
    public Stage converting() {
        return stages.stream()
                .filter(stage -> stage.settings().converts())
                .findFirst()
                .orElse(stages.get(stages.size() - 1));
    }

    public Optional<Stage> stage(String name) {
        return stages.stream().filter(stage -> stage.name().equals(name)).findFirst();
    }

    /** Whether it can judge a program of this dialect. */
    public boolean takes(Dialect dialect) {
        return stages.stream().anyMatch(stage -> stage.admits(dialect));
    }

    /** Whether an operator that it does not have stops the program; otherwise that operator falls back. */
    public boolean blocks() {
        return !converting().fallsBack();
    }

    public boolean buildsEngines() {
        return converting().settings().partition() != null;
    }

    Profile named(String otherId, String otherRevision, String title) {
        return new Profile(
                otherId, otherRevision, traits.titled(title), stages, functionalizes, known, vouchedFor, runtime);
    }

    Profile noting(String note) {
        return new Profile(id, revision, traits.noting(note), stages, functionalizes, known, vouchedFor, runtime);
    }
}
