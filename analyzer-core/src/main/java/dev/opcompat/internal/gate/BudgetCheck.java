package dev.opcompat.internal.gate;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Snapshot;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds programs against a policy's budgets. */
final class BudgetCheck {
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
    static void requireMeasurable(Budgets budgets, List<ProgramReport> programs) {
        if (budgets.maxParameters() != null && programs.stream().allMatch(program -> program.plan() != null)) {
            throw new OpcompatException("A budget for parameters needs a .pt2: a .pte does not tell which of its"
                    + " weights are parameters. Set a budget for bytes instead.");
        }
        boolean engines = programs.stream()
                .flatMap(program -> program.backends().stream())
                .anyMatch(backend -> backend.partition() != null);
        if (!engines && (budgets.maxEngines() != null || budgets.minCoverage() != null)) {
            throw new OpcompatException("A budget for engines or coverage needs a backend that builds engines,"
                    + " such as tensorrt. None of the chosen backends does.");
        }
    }

    /** The function finds an operator's calls in the program. */
    List<Concern> exceededBy(Snapshot program, Function<Operator, List<Occurrence>> calls) {
        List<Concern> concerns = new ArrayList<>();
        limit(concerns, "parameters", "", program.parameters().totalElements(), budgets.maxParameters());
        limit(concerns, "bytes", "", program.totalBytes(), budgets.maxBytes());
        for (Snapshot.OnBackend backend : program.backends()) {
            Snapshot.Split split = backend.split();
            if (split == null) {
                continue;
            }
            limit(concerns, "engines", backend.backend(), split.engines(), budgets.maxEngines());
            Double least = budgets.minCoverage();
            if (least != null && split.coverage() < least) {
                String message = "Coverage is " + percent(split.coverage()) + " (" + split.supportedCalls() + " of "
                        + split.totalCalls() + " calls); the budget asks for " + percent(least) + ".";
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

    private static void limit(List<Concern> concerns, String what, String backend, long amount, @Nullable Long most) {
        if (most != null && amount > most) {
            String message = String.format(Locale.ROOT, "It has %,d %s; the budget is %,d.", amount, what, most);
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
