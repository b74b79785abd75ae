package dev.opcompat.internal.profile;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** The keys of a user's profile that say how an ExecuTorch runtime was built. */
final class RuntimeLists {
    static final List<String> KEYS = List.of("kernels", "only-kernels", "delegates");

    private final Profile base;
    private final Function<String, Path> paths;
    private final Problems problems;

    private RuntimeLists(Profile base, Function<String, Path> paths, Problems problems) {
        this.base = base;
        this.paths = paths;
        this.problems = problems;
    }

    /** The base itself, if the file has none of the keys. */
    static Profile applied(Fields file, Profile base, Function<String, Path> paths, Problems problems) {
        Optional<String> first = KEYS.stream().filter(file::has).findFirst();
        DeviceRuntime before = base.runtime();
        if (first.isEmpty()) {
            return base;
        } else if (before == null) {
            if (problems.isEmpty()) {
                problems.add(
                        file.locationOf(first.get()),
                        quote(first.get()) + " is for a profile that extends executorch or executorch-xnnpack.");
            }
            return base;
        }
        DeviceRuntime runtime = new RuntimeLists(base, paths, problems).changed(file, before);
        String built =
                new TreeSet<>(runtime.kernels()) + " " + runtime.delegates() + new TreeMap<>(runtime.dtypeCodes());
        return LinkedStages.profile(base, runtime)
                .named(base.id(), base.revision() + built, base.traits().title());
    }

    private DeviceRuntime changed(Fields file, DeviceRuntime before) {
        Set<Operator> kernels = new HashSet<>(before.kernels());
        for (Scalar item : file.textOrTexts("kernels")) {
            if (Profiles.isFile(item.text())) {
                read(item).ifPresent(list -> add(list, item, kernels));
            } else {
                named(item, before).ifPresent(kernels::add);
            }
        }
        Map<Operator, Set<Integer>> dtypeCodes = new HashMap<>(before.dtypeCodes());
        if (file.has("only-kernels")) {
            restrict(file, before, kernels, dtypeCodes);
        }
        Set<String> delegates = new HashSet<>(before.delegates());
        file.textOrTexts("delegates").forEach(name -> delegates.add(name.text().strip()));
        return before.with(kernels, delegates, dtypeCodes);
    }

    private void add(KernelFile list, Scalar item, Set<Operator> kernels) {
        if (list.defined().isEmpty() && !list.selected().isEmpty()) {
            problems.add(
                    item.location(),
                    quote(item.text()) + " selects kernels and adds none. Name it under 'only-kernels'.");
        }
        kernels.addAll(list.defined());
    }

    private void restrict(
            Fields file, DeviceRuntime before, Set<Operator> kernels, Map<Operator, Set<Integer>> dtypeCodes) {
        if (file.node("only-kernels").isEmpty()) {
            problems.add(
                    file.locationOf("only-kernels"),
                    "'only-kernels' needs a file or a list; write [] for a runtime with none.");
        }
        List<KernelFile> lists = new ArrayList<>();
        Set<Operator> whole = new HashSet<>();
        for (Scalar item : file.textOrTexts("only-kernels")) {
            if (Profiles.isFile(item.text())) {
                read(item).ifPresent(lists::add);
            } else {
                named(item, before).ifPresent(whole::add);
            }
        }
        lists.forEach(list -> kernels.addAll(list.defined()));
        kernels.removeIf(kernel -> !whole.contains(kernel) && lists.stream().noneMatch(list -> list.lists(kernel)));
        for (Operator kernel : kernels) {
            List<Optional<Set<Integer>>> choices = lists.stream()
                    .filter(list -> list.lists(kernel))
                    .map(list -> list.dtypeCodesOf(kernel))
                    .toList();
            if (!whole.contains(kernel) && choices.stream().allMatch(Optional::isPresent)) {
                Set<Integer> codes = new TreeSet<>();
                choices.forEach(choice -> codes.addAll(choice.orElseThrow()));
                codes.retainAll(dtypeCodes.getOrDefault(kernel, codes));
                dtypeCodes.put(kernel, codes);
            }
        }
    }

    private Optional<KernelFile> read(Scalar name) {
        return problems.attempt(name.location(), () -> new KernelFile(Yaml.read(paths.apply(name.text())), problems));
    }

    /** The kernel that a call of the operator is usually written as. */
    private Optional<Operator> emittedFor(Operator operator) {
        return base.stages().stream()
                .flatMap(stage -> stage.rule(operator).lowerings().stream())
                .filter(lowering ->
                        lowering.when().isEmpty() && !lowering.becomes().isEmpty())
                .map(lowering -> Operator.parse(lowering.becomes()))
                .findFirst();
    }

    /** A misspelt name would quietly change nothing, and ATen's can be checked. */
    private Optional<Operator> named(Scalar name, DeviceRuntime runtime) {
        Optional<Operator> kernel = KernelFile.kernel(name, problems);
        if (kernel.isEmpty()
                || runtime.has(kernel.get())
                || !kernel.get().namespace().equals("aten")) {
            return kernel;
        }
        Optional<Operator> emitted = emittedFor(kernel.get());
        if (emitted.isPresent() && !emitted.equals(kernel)) {
            problems.add(
                    name.location(),
                    quote(name.text()) + " is an operator. Name its kernel: "
                            + emitted.get().schemaName() + ".");
        } else if (Catalog.bundled().find(kernel.get()).isEmpty()) {
            List<String> known = runtime.kernels().stream()
                    .map(Operator::schemaName)
                    .sorted()
                    .toList();
            problems.add(
                    name.location(),
                    "ATen has no operator " + quote(name.text()) + "."
                            + Suggestions.didYouMean(kernel.get().schemaName(), known));
        }
        return kernel;
    }
}
