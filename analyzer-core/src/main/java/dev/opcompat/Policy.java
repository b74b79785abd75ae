package dev.opcompat;

import dev.opcompat.internal.gate.Budgets;
import dev.opcompat.internal.gate.PolicyText;
import dev.opcompat.internal.gate.Rules;
import dev.opcompat.report.Severity;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a check refuses. Start from {@link #DEFAULTS}. Instances are immutable.
 *
 * <p>Values are spelled as in the options of {@code check}, in any letter case. One that cannot be understood throws an
 * {@link OpcompatException}, and null restores the default. Budgets hold for each program, even if its baseline exceeded them too.
 *
 * <pre>{@code
 * Policy policy = Policy.DEFAULTS.withFailOn("fallback").withMaxBytes("100MB");
 * }</pre>
 */
public final class Policy {
    /** Fails on what is uncertain or blocked, or with a baseline on what is new and falls back or worse. No budgets. */
    public static final Policy DEFAULTS = new Policy(null, Map.of(), Budgets.NONE, null);

    private final @Nullable Severity failOn;
    private final Map<String, Severity> severities;
    private final Budgets budgets;
    private final @Nullable Path acceptedFile;

    private Policy(
            @Nullable Severity failOn, Map<String, Severity> severities, Budgets budgets, @Nullable Path acceptedFile) {
        this.failOn = failOn;
        this.severities = severities;
        this.budgets = budgets;
        this.acceptedFile = acceptedFile;
    }

    /** The least severity that fails, by its {@link Severity#id}. */
    public Policy withFailOn(@Nullable String severity) {
        return new Policy(severity == null ? null : PolicyText.severity(severity), severities, budgets, acceptedFile);
    }

    /** The severity to assume for a finding's id or for a whole kind, each like {@code training-mode=blocked}. */
    public Policy withSeverities(List<String> overrides) {
        return new Policy(failOn, PolicyText.severities(overrides), budgets, acceptedFile);
    }

    /** A YAML file of findings that do not fail, each with a reason. */
    public Policy withAcceptedFile(@Nullable Path acceptedFile) {
        return new Policy(failOn, severities, budgets, acceptedFile);
    }

    /** The most parameter elements, such as {@code 25M}. */
    public Policy withMaxParameters(@Nullable String count) {
        Long most = count == null ? null : PolicyText.count(count, "parameters");
        return with(new Budgets(
                most,
                budgets.maxBytes(),
                budgets.maxEngines(),
                budgets.minCoverage(),
                budgets.forbiddenOperators(),
                budgets.maxGrowth()));
    }

    /** The largest size of parameters, buffers and constants together, such as {@code 100MiB}. */
    public Policy withMaxBytes(@Nullable String size) {
        Long most = size == null ? null : PolicyText.bytes(size);
        return with(new Budgets(
                budgets.maxParameters(),
                most,
                budgets.maxEngines(),
                budgets.minCoverage(),
                budgets.forbiddenOperators(),
                budgets.maxGrowth()));
    }

    /** How much that size may grow over the baseline's: {@code 10%} more, or {@code 2x} as large. It needs a baseline. */
    public Policy withMaxGrowth(@Nullable String growth) {
        BigDecimal most = growth == null ? null : PolicyText.growth(growth);
        return with(new Budgets(
                budgets.maxParameters(),
                budgets.maxBytes(),
                budgets.maxEngines(),
                budgets.minCoverage(),
                budgets.forbiddenOperators(),
                most));
    }

    /** The most engines on each backend that builds them. In a {@code .pte}, these are the delegated parts. */
    public Policy withMaxEngines(@Nullable String count) {
        Long most = count == null ? null : PolicyText.count(count, "engines");
        return with(new Budgets(
                budgets.maxParameters(),
                budgets.maxBytes(),
                most,
                budgets.minCoverage(),
                budgets.forbiddenOperators(),
                budgets.maxGrowth()));
    }

    /** The least share of calls that a backend with engines must support, such as {@code 95%}. */
    public Policy withMinCoverage(@Nullable String share) {
        Double least = share == null ? null : PolicyText.share(share);
        return with(new Budgets(
                budgets.maxParameters(),
                budgets.maxBytes(),
                budgets.maxEngines(),
                least,
                budgets.forbiddenOperators(),
                budgets.maxGrowth()));
    }

    /** Operators that no program may call as saved, in any spelling. A name with no overload means each of them. */
    public Policy withForbiddenOperators(List<String> operators) {
        return with(new Budgets(
                budgets.maxParameters(),
                budgets.maxBytes(),
                budgets.maxEngines(),
                budgets.minCoverage(),
                operators,
                budgets.maxGrowth()));
    }

    Rules rules() {
        return new Rules(failOn, severities, budgets, acceptedFile);
    }

    private Policy with(Budgets budgets) {
        return new Policy(failOn, severities, budgets, acceptedFile);
    }
}
