package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.report.FindingKind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a bundled profile from its files. The key of a line that holds for one variant starts with that and a colon. */
final class RecordedStages {
    private static final Map<String, OperatorLines> FILES = new ConcurrentHashMap<>();
    private static final OperatorLines NO_LINES = new OperatorLines("{\n}".getBytes(StandardCharsets.UTF_8));
    private static final Set<String> PYTORCHS_OWN = Set.of("aten", "prims", "higher_order");

    private static final Pattern NUMBERED = Pattern.compile("([a-z]+)(\\d+)");

    private final ProfileJson profile;
    private final String variant;

    private RecordedStages(ProfileJson profile, String variant) {
        this.profile = profile;
        this.variant = variant;
    }

    /** The variant is empty for the backend's default settings. */
    static Profile profile(ProfileJson profile, String checksum, String variant) {
        return new RecordedStages(profile, variant).read(checksum);
    }

    private Profile read(String checksum) {
        StringBuilder checksums = new StringBuilder(checksum);
        List<Stage> stages = new ArrayList<>();
        Matcher numbered = NUMBERED.matcher(variant.isEmpty() ? profile.defaultVariant() : variant);
        Map<String, Object> variables =
                numbered.matches() ? Map.of(numbered.group(1), Long.valueOf(numbered.group(2))) : Map.of();
        for (StageSettings settings : profile.stages()) {
            if (!settings.onlyIn().isEmpty() && !settings.onlyIn().contains(variant)) {
                continue;
            }
            checksums.append(linesOf(settings).checksum());
            stages.add(new Stage(settings, settings.fallsBack(), operator -> ruleFor(settings, operator), variables));
        }
        String id = variant.isEmpty() ? profile.id() : profile.id() + "+" + variant;
        StageSettings first = profile.stages().get(0);
        Profile read = new Profile(
                id,
                Checksums.of(checksums.toString()),
                profile.traits(),
                stages,
                true,
                () -> named(first),
                Set.of(),
                null);
        StageSettings last = profile.stages().get(stages.size() - 1);
        if (!last.dispatchKey().isEmpty()) {
            KernelLists kernels = new KernelLists(last.dispatchKey(), last.outAsPrimary(), named(last));
            return ListedStages.profile(read, read.traits(), kernels, ListedStages.Decomposition.COMPOSITE, true);
        }
        return profile.stages().stream()
                .filter(stage -> !stage.runtime().isEmpty())
                .findFirst()
                .map(stage -> LinkedStages.profile(read, DeviceRuntime.stock(stage.runtime())))
                .orElse(read);
    }

    private Rule ruleFor(StageSettings stage, Operator operator) {
        String prefix = stage.variant().isEmpty() ? variant : stage.variant();
        RuleJson line = prefix.isEmpty() ? null : linesOf(stage).find(prefix + ":" + operator, RuleJson.class);
        String base = profile.derivedVariants().get(prefix);
        line = line != null || base == null ? line : linesOf(stage).find(base + ":" + operator, RuleJson.class);
        line = line != null ? line : linesOf(stage).find(operator.toString(), RuleJson.class);
        if (line != null && !line.unlisted()) {
            return line.rule();
        } else if (profile.stages().stream()
                .anyMatch(each -> each.takesNamespaces().contains(operator.namespace()))) {
            return Rule.PASSES;
        } else if (stage.name().equals(profile.stages().get(0).name()) && PYTORCHS_OWN.contains(operator.namespace())) {
            // The first stage has a line for every operator of the PyTorch that it was recorded with.
            String reason = operator.isHigherOrder()
                    ? "no call of it was recorded"
                    : "the PyTorch that the profile was recorded with does not have it";
            return Rule.refusing(List.of(Limit.unrecorded(reason)));
        } else if (stage.unlisted().isEmpty()) {
            return Rule.PASSES;
        }
        FindingKind kind = LimitJson.kindOf(stage.unlisted());
        return Rule.refusing(List.of(new Limit(Condition.ALWAYS, kind, "", "", "", Limit.Basis.RECORDED)));
    }

    private static SortedSet<Operator> named(StageSettings stage) {
        SortedSet<Operator> operators = new TreeSet<>();
        for (String key : linesOf(stage).keys()) {
            if (key.indexOf(':') < 0) {
                operators.add(Operator.parse(key));
            }
        }
        return operators;
    }

    private static OperatorLines linesOf(StageSettings stage) {
        return stage.rules().isEmpty()
                ? NO_LINES
                : FILES.computeIfAbsent(
                        stage.rules(), name -> new OperatorLines(BundledProfiles.resource(name + ".json")));
    }
}
