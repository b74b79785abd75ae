package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** One step of a program's way through a backend. Rules are made on first use. Safe to share between threads. */
public final class Stage {
    private final StageSettings settings;
    private final boolean fallsBack;
    private final Function<Operator, Rule> rules;
    private final List<Limit> limits;
    private final Map<String, Object> variables;
    private final Map<Operator, Rule> made = new ConcurrentHashMap<>();

    /** The function has a rule for any operator, also for one that the profile has never heard of. */
    Stage(StageSettings settings, boolean fallsBack, Function<Operator, Rule> rules) {
        this(settings, fallsBack, rules, Map.of());
    }

    Stage(StageSettings settings, boolean fallsBack, Function<Operator, Rule> rules, Map<String, Object> variables) {
        this.variables = variables;
        this.settings = settings;
        this.fallsBack = fallsBack;
        this.rules = rules;
        this.limits = settings.refuses().stream().map(LimitJson::limit).toList();
    }

    public String name() {
        return settings.name();
    }

    public StageSettings settings() {
        return settings;
    }

    /** Of the calls that it meets. */
    public Dialect dialect() {
        return Dialect.named(settings.dialect());
    }

    /** Whether a file may enter here. One that is lowered already starts where a runtime loads it, past any check of an export. */
    public boolean admits(Dialect file) {
        return file == dialect() && (file == Dialect.ATEN || name().equals("load"));
    }

    /** What its conditions may read of the profile's variant: {@code opset20} gives {@code opset} the value 20. */
    public Map<String, Object> variables() {
        return variables;
    }

    /** Of what it lowers them to. */
    public Dialect gives() {
        return settings.gives().isEmpty() ? dialect() : Dialect.named(settings.gives());
    }

    /** Those that hold for every operator, after its own. */
    public List<Limit> limits() {
        return limits;
    }

    public Rule rule(Operator operator) {
        Rule rule = made.get(operator);
        if (rule == null) {
            boolean isMet = settings.only().isEmpty() || settings.only().contains(operator.toString());
            rule = isMet ? rules.apply(operator) : Rule.PASSES;
            made.put(operator, rule);
        }
        return rule;
    }

    /** What it means for a program if this stage does refuse a call in this way. */
    public Severity impactOf(FindingKind kind) {
        return switch (kind) {
            case NO_CONVERTER, CONDITION_NOT_MET, DYNAMIC_SHAPE, UNRECORDED ->
                fallsBack ? Severity.FALLBACK : Severity.BLOCKED;
            case FROZEN_SIZE -> settings.blocksOn().contains(kind.id()) ? Severity.BLOCKED : Severity.WARNING;
            default -> Severity.BLOCKED;
        };
    }

    boolean fallsBack() {
        return fallsBack;
    }

    Stage with(boolean otherFallsBack, Function<Operator, Rule> others) {
        return new Stage(settings, otherFallsBack, others, variables);
    }
}
