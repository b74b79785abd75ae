package dev.opcompat.internal.gate;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.diff.Delegation;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Snapshot;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds programs against a policy's budgets. */
final class BudgetCheck {
    private static final String PARTS_COUNT_ONCE =
            " A .pte does not tell how many calls a delegated part replaced, so each part counts as one.";

    private final Budgets budgets;
    private final List<OperatorPattern> forbidden;

    /** Throws an {@link OpcompatException} if a forbidden operator is unknown. */
    BudgetCheck(Budgets budgets, Collection<Operator> inUse) {
        this.budgets = budgets;
        this.forbidden = budgets.forbiddenOperators().stream()
                .map(OperatorPattern::parse)
                .toList();
        forbidden.forEach(pattern -> pattern.requireKnown(inUse));
    }

    /** Throws an {@link OpcompatException} for a budget that could never fail, as that is surely a mistake. */
    static void requireMeasurable(
            Budgets budgets, List<ProgramReport> programs, List<Snapshot> snapshots, boolean hasBaseline) {
        if (budgets.maxGrowth() != null && !hasBaseline) {
            throw new OpcompatException("A budget for growth needs a baseline to measure it from. Give one, or set"
                    + " a budget for bytes instead.");
        }
        if (budgets.maxParameters() != null && programs.stream().allMatch(program -> program.plan() != null)) {
            throw new OpcompatException("A budget for parameters needs a .pt2: a .pte does not tell which of its"
                    + " weights are parameters. Set a budget for bytes instead.");
        }
        boolean engines = snapshots.stream()
                .flatMap(program -> program.backends().stream())
                .anyMatch(backend -> backend.split() != null);
        if (!engines && (budgets.maxEngines() != null || budgets.minCoverage() != null)) {
            throw new OpcompatException("A budget for engines or coverage needs a backend that builds engines,"
                    + " such as tensorrt or executorch-xnnpack. None of the chosen backends does.");
        }
    }

    /**
     * The budgets that a program exceeds.
     *
     * @param backends the program's verdicts, with what a comparison has added to them
     * @param calls finds an operator's calls in the program
     */
    List<Concern> exceededBy(
            Snapshot program, List<Snapshot.OnBackend> backends, Function<Operator, List<Occurrence>> calls) {
        List<Concern> concerns = new ArrayList<>();
        limit(concerns, "parameters", "", program.parameters().totalElements(), budgets.maxParameters());
        limit(concerns, "bytes", "", program.totalBytes(), budgets.maxBytes());
        for (Snapshot.OnBackend backend : backends) {
            Snapshot.Split split = backend.split();
            if (split == null) {
                continue;
            }
            limit(concerns, "engines", backend.backend(), split.engines(), budgets.maxEngines());
            Double least = budgets.minCoverage();
            if (least != null && split.coverage() < least) {
                String message = "Coverage is " + percent(split.coverage()) + " (" + split.supportedCalls() + " of "
                        + split.totalCalls() + " calls); the budget asks for " + percent(least) + "."
                        + (Delegation.isPte(program) ? PARTS_COUNT_ONCE : "");
                concerns.add(exceeded("coverage", backend.backend(), message));
            }
        }
        for (Operator operator : program.operators().keySet()) {
            if (forbidden.stream().anyMatch(pattern -> pattern.matches(operator))) {
                concerns.add(new Concern(
                        FindingKind.FORBIDDEN.id() + ":" + operator,
                        Severity.BLOCKED,
                        "",
                        "The policy forbids " + operator + ".",
                        List.of(),
                        calls.apply(operator)));
            }
        }
        return concerns;
    }

    Optional<Concern> growthIn(ProgramDiff diff) {
        BigDecimal factor = budgets.maxGrowth();
        long before = diff.before().totalBytes();
        long after = diff.after().totalBytes();
        if (factor == null) {
            return Optional.empty();
        }
        BigDecimal most = factor.multiply(BigDecimal.valueOf(before)).setScale(0, RoundingMode.DOWN);
        if (BigDecimal.valueOf(after).compareTo(most) <= 0) {
            return Optional.empty();
        }
        String message = String.format(
                Locale.ROOT,
                "Its weights grew from %,d to %,d bytes; the budget of %s more allows %,d.",
                before,
                after,
                percent(factor.subtract(BigDecimal.ONE).doubleValue()),
                most.toBigInteger());
        return Optional.of(exceeded("growth", "", message));
    }

    private static void limit(List<Concern> concerns, String what, String backend, long amount, @Nullable Long most) {
        if (most != null && amount > most) {
            String message = String.format(
                    Locale.ROOT,
                    "It has %,d %s; the budget is %,d.",
                    amount,
                    amount == 1 ? what.replaceFirst("s$", "") : what,
                    most);
            concerns.add(exceeded(what, backend, message));
        }
    }

    private static Concern exceeded(String what, String backend, String message) {
        return new Concern(Selector.BUDGET + ":" + what, Severity.BLOCKED, backend, message, List.of(), List.of());
    }

    /** Rounded down, so that a miss never reads as the budget itself. */
    private static String percent(double share) {
        return BigDecimal.valueOf(share)
                        .movePointRight(2)
                        .setScale(2, RoundingMode.DOWN)
                        .stripTrailingZeros()
                        .toPlainString()
                + "%";
    }
}
