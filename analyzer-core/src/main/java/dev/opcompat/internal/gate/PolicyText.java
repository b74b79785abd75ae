package dev.opcompat.internal.gate;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.snapshot.Spellings;
import dev.opcompat.report.Severity;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the values of a policy from options. Each method throws an {@link OpcompatException} that shows the form. */
public final class PolicyText {
    /** A comma counts only before three digits, so that 1,5 is refused rather than read as 15. */
    private static final Pattern AMOUNT =
            Pattern.compile("(\\d+(?:[,_]\\d{3})*(?:\\.\\d+)?(?:e\\d{1,2})?|\\.\\d+)\\s*([a-z%]*)");

    private static final Map<String, Long> COUNTS =
            Map.of("", 1L, "k", 1_000L, "m", 1_000_000L, "b", 1_000_000_000L, "g", 1_000_000_000L);
    private static final Map<String, Long> BYTES = Map.of(
            "",
            1L,
            "b",
            1L,
            "kb",
            1_000L,
            "mb",
            1_000_000L,
            "gb",
            1_000_000_000L,
            "tb",
            1_000_000_000_000L,
            "kib",
            1L << 10,
            "mib",
            1L << 20,
            "gib",
            1L << 30,
            "tib",
            1L << 40);

    private PolicyText() {}

    public static Severity severity(String typed) {
        // The verdict is called "falls back", so people write that for the severity too.
        return typed.strip().matches("(?i)falls[-_ ]?back")
                ? Severity.FALLBACK
                : Spellings.oneOf(List.of(Severity.values()), Severity::id, "severity", typed);
    }

    public static Map<String, Severity> severities(List<String> assignments) {
        Map<String, Severity> severities = new LinkedHashMap<>();
        for (String assignment : assignments) {
            int equals = assignment.lastIndexOf('=');
            if (equals < 0) {
                throw new OpcompatException(
                        quote(assignment) + " is not an override. Write it like training-mode=blocked.");
            }
            severities.put(assignment.substring(0, equals).strip(), severity(assignment.substring(equals + 1)));
        }
        return severities;
    }

    public static long count(String typed, String what) {
        return whole(amount(typed, COUNTS), typed, "a number of " + what + ". Write it like 12, 350k, 25M or 7B.");
    }

    public static long bytes(String typed) {
        return whole(amount(typed, BYTES), typed, "a size. Write it like 500000, 100MB or 1.5GiB.");
    }

    public static double share(String typed) {
        return amount(typed, Map.of("", 100L, "%", 1L))
                .map(percent -> percent.movePointLeft(2).doubleValue())
                .filter(share -> share <= 1)
                .orElseThrow(
                        () -> new OpcompatException(quote(typed) + " is not a coverage. Write it like 95% or 0.95."));
    }

    /** As a factor. A bare number is refused, as 2 could be twice the size, or 2% more. */
    public static BigDecimal growth(String typed) {
        return amount(typed, Map.of("%", 1L))
                .map(percent -> percent.movePointLeft(2).add(BigDecimal.ONE))
                .or(() -> amount(typed, Map.of("x", 1L)).filter(factor -> factor.compareTo(BigDecimal.ONE) >= 0))
                .orElseThrow(() -> new OpcompatException(quote(typed)
                        + " is not a growth. Write it like 10% for a tenth more, or 2x for twice the size."));
    }

    private static Optional<BigDecimal> amount(String typed, Map<String, Long> units) {
        Matcher parts = AMOUNT.matcher(typed.strip().toLowerCase(Locale.ROOT));
        Long unit = parts.matches() ? units.get(parts.group(2)) : null;
        return unit == null
                ? Optional.empty()
                : Optional.of(new BigDecimal(parts.group(1).replaceAll("[,_]", "")).multiply(BigDecimal.valueOf(unit)));
    }

    private static long whole(Optional<BigDecimal> amount, String typed, String expected) {
        return amount.filter(number -> number.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0)
                .orElseThrow(() -> new OpcompatException(quote(typed) + " is not " + expected))
                .longValue();
    }
}
