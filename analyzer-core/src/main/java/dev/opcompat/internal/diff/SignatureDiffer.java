package dev.opcompat.internal.diff;

import dev.opcompat.internal.text.Problems;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.Dimension.Dynamic;
import dev.opcompat.report.Dimension.Static;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.SignatureChange.Side;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Snapshot.Value;
import dev.opcompat.report.ValueSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the changes to inputs and outputs, and which of them break callers. Symbols are matched by where they stand,
 * not by name: fixing the batch size renumbers every later symbol, and changes none of them.
 */
final class SignatureDiffer {
    /** PyTorch traces as if a dynamic size were at least 2, and records that, but takes 0 and 1 when called. */
    private static final long ASSUMED_MINIMUM = 2;

    /** An input's size on the earlier side, and where it stands. */
    private record Origin(Dimension size, String place) {}

    /** For each later expression, the first input size that it describes. */
    private final Map<String, Origin> origins = new HashMap<>();

    /** For each later symbol, what it was. A symbol that was a number, or part of something else, has no entry. */
    private final Map<String, String> formerNames = new HashMap<>();

    /** For each later symbol that stands where a size was static, the value that gives that size. */
    private final Map<String, Long> formerValues = new HashMap<>();

    /** For each earlier expression, the first later one in its place among the inputs. */
    private final Map<String, String> successors = new HashMap<>();

    /** The later symbols that the inputs have. */
    private final Set<String> inputSymbols = new HashSet<>();

    private final Set<String> formerSymbols = new HashSet<>();
    private final List<SignatureChange> changes = new ArrayList<>();
    private final List<String> details = new ArrayList<>();
    private boolean breaking;
    private boolean inputsTakeMore;

    /** Whether two symbols of the later side were one before. */
    private boolean untied;

    private final boolean byName;

    private SignatureDiffer(boolean byName) {
        this.byName = byName;
    }

    /** {@code byName} tells whether a backend of both sides is known to feed values by name. */
    static List<SignatureChange> compare(Snapshot before, Snapshot after, boolean byName) {
        SignatureDiffer differ = new SignatureDiffer(byName);
        differ.compare(Side.INPUT, before.inputs(), after.inputs());
        differ.compare(Side.OUTPUT, before.outputs(), after.outputs());
        return differ.changes;
    }

    private void compare(Side side, List<Value> before, List<Value> after) {
        Counterparts counterparts = new Counterparts(before, after);
        ValuePaths earlierPaths = new ValuePaths(before);
        String previous = null;
        for (Value later : after) {
            Value earlier = counterparts.take(later);
            if (earlier == null) {
                // A new key in a returned dict breaks no caller, but a longer tuple no longer unpacks.
                note(side == Side.INPUT || !earlierPaths.isUnderNewKey(later.path()), "added");
            } else {
                if (later.position() == null && ValuePaths.isInContainer(later.path())) {
                    if (previous != null && earlierPaths.hasReversed(previous, later.path())) {
                        note(true, "came before " + previous + ", comes after it");
                    }
                    previous = later.path();
                }
                compare(side, earlier, later);
                compareNames(side, earlier, later);
            }
            record(side, later.path(), earlier, later);
        }
        for (Value earlier : counterparts.remaining()) {
            note(true, "removed");
            record(side, earlier.path(), earlier, null);
        }
    }

    /** A side has names only if a backend of it feeds values by name. Otherwise an input's path stands for its name. */
    private void compareNames(Side side, Value before, Value after) {
        boolean named = before.name() != null && after.name() != null;
        String was = named ? Objects.requireNonNull(before.name()) : before.path();
        String is = named ? Objects.requireNonNull(after.name()) : after.path();
        boolean renamed = named
                ? !was.equals(is)
                : byName && side == Side.INPUT && after.constant() == null && !was.equalsIgnoreCase(is);
        if (renamed) {
            String detail = "was called " + Problems.quote(was) + " and is called " + Problems.quote(is)
                    + ", which breaks an app that " + (side == Side.INPUT ? "feeds" : "fetches") + " it by name";
            changes.add(new SignatureChange(side, after.path(), before, after, true, List.of(detail), true));
        }
    }

    private void compare(Side side, Value before, Value after) {
        if (!Objects.equals(before.position(), after.position())) {
            note(true, (side == Side.INPUT ? "passed " : "returned ") + manner(after) + ", was " + manner(before));
        }
        if (before.mutated() != after.mutated()) {
            note(true, after.mutated() ? "now changed in place" : "no longer changed in place");
        }
        if (before.kind() != after.kind()) {
            boolean freed = side == Side.INPUT && takes(after, before.constant());
            note(!freed, "was " + before.kind().id() + ", is " + after.kind().id());
            return;
        }
        if (!Objects.equals(before.constant(), after.constant())) {
            note(true, "another constant");
        }
        if (!Objects.equals(before.dtype(), after.dtype())) {
            note(true, "dtype was " + before.dtype() + ", is " + after.dtype());
        }
        if (before.shape().size() != after.shape().size()) {
            note(
                    true,
                    "rank was " + before.shape().size() + ", is "
                            + after.shape().size());
            return;
        }
        for (int i = 0; i < after.shape().size(); i++) {
            String what = after.kind() == ValueSpec.Kind.TENSOR ? "size " + i : "value";
            compare(
                    side,
                    what,
                    after.path(),
                    before.shape().get(i),
                    after.shape().get(i));
        }
    }

    private void compare(Side side, String what, String path, Dimension before, Dimension after) {
        if (after instanceof Dynamic dynamic) {
            if (side == Side.INPUT) {
                input(what, before, dynamic);
                if (!dynamic.isBareBound()) {
                    relation(what, what + " of " + path, before, dynamic);
                }
            } else if (dynamic.isBareBound()) {
                boundedOutput(what, before, dynamic);
            } else {
                output(what, before, dynamic);
            }
        } else if (before instanceof Dynamic) {
            note(true, what + " was dynamic, is fixed at " + after);
        } else if (!before.equals(after)) {
            note(true, what + " was " + before + ", is " + after);
        }
    }

    private void input(String what, Dimension before, Dynamic after) {
        if (before instanceof Static fixed) {
            inputsTakeMore = true;
            note(!admits(after, fixed.size()), what + " was " + before + ", is dynamic (" + range(after) + ")");
        } else if (before instanceof Dynamic earlier && !range(earlier).equals(range(after))) {
            boolean wider = contains(after, earlier);
            inputsTakeMore |= wider;
            note(!wider, what + (wider ? " widened" : " narrowed") + " from " + range(earlier) + " to " + range(after));
        }
    }

    /** Sizes that share a symbol must agree. That is a new demand unless they agreed in the same way before. */
    private void relation(String what, String place, Dimension before, Dynamic after) {
        Origin first = origins.putIfAbsent(after.expression(), new Origin(before, place));
        String successor = successors.putIfAbsent(before.toString(), after.expression());
        List<String> symbols = Symbols.in(after.expression());
        List<String> former = Symbols.in(before.toString());
        inputSymbols.addAll(symbols);
        if (first != null) {
            if (!first.size().toString().equals(before.toString())) {
                note(true, what + " must now equal " + first.place());
            }
        } else if (before instanceof Static fixed) {
            Long value = Symbols.solve(after.expression(), fixed.size());
            if (symbols.stream().anyMatch(formerNames::containsKey) || contradictsFormerValue(after, fixed)) {
                note(true, what + " must now be " + after + ", was " + before);
            } else if (value != null) {
                formerValues.put(symbols.get(0), value);
            }
        } else if (wereStatic(symbols)) {
            note(true, what + " must now be " + after + ", was " + before);
        } else if (!symbols.isEmpty() && formerNames.keySet().containsAll(symbols)) {
            if (!inFormerNames(after).equals(before.toString())) {
                note(true, what + " must now be " + after + ", was " + before);
            }
        } else {
            if (symbols.size() == 1 && former.size() == 1 && form(before).equals(form(after))) {
                formerNames.put(symbols.get(0), former.get(0));
                untied |= !formerSymbols.add(former.get(0));
            }
            if (successor != null) {
                note(false, what + " need no longer equal another size");
            }
        }
    }

    private void output(String what, Dimension before, Dynamic after) {
        List<String> symbols = Symbols.in(after.expression());
        boolean followsInputs = inputSymbols.containsAll(symbols);
        if (before instanceof Static fixed) {
            boolean same = followsInputs && !formerNames.keySet().containsAll(symbols) && admits(after, fixed.size());
            note(
                    !same || contradictsFormerValue(after, fixed),
                    what + " was " + before + ", is dynamic (" + range(after) + ")");
        } else if (wereStatic(symbols)) {
            note(true, what + " now follows a size that was static");
        } else if (formerNames.keySet().containsAll(symbols)) {
            boolean followsUntied = untied && Symbols.in(before.toString()).size() != symbols.size();
            if (!inFormerNames(after).equals(before.toString())) {
                note(!followsUntied, what + " was " + before + ", is " + after);
            }
        } else if (!form(before).equals(form(after))) {
            // With an input that was static, the new formula may well give the old sizes for the old inputs.
            note(!followsInputs, what + " was " + before + ", is " + after);
        } else if (!followsInputs
                && before instanceof Dynamic earlier
                && !range(earlier).equals(range(after))) {
            note(!contains(earlier, after), what + " had the range " + range(earlier) + ", has " + range(after));
        }
    }

    /** A .pte does not tell what a size depends on, so a larger bound is put down to inputs that take more. */
    private void boundedOutput(String what, Dimension before, Dynamic after) {
        boolean safe = before instanceof Static fixed
                ? inputsTakeMore && admits(after, fixed.size())
                : inputsTakeMore || max(after) <= max((Dynamic) before);
        if (!before.equals(after)) {
            note(!safe, what + " was " + before + ", is " + after);
        }
    }

    private boolean wereStatic(List<String> symbols) {
        return !symbols.isEmpty() && formerValues.keySet().containsAll(symbols);
    }

    /** Whether the inputs that callers have passed so far give another size than this was. */
    private boolean contradictsFormerValue(Dynamic after, Static before) {
        Long needed = Symbols.solve(after.expression(), before.size());
        return needed != null
                && !needed.equals(
                        formerValues.getOrDefault(Symbols.in(after.expression()).get(0), needed));
    }

    private String inFormerNames(Dynamic size) {
        return Symbols.renamed(size.expression(), symbol -> formerNames.getOrDefault(symbol, symbol));
    }

    /** The formula, with symbols told apart only by whether they depend on data. */
    private static String form(Dimension size) {
        return Symbols.renamed(size.toString(), symbol -> symbol.substring(0, 1));
    }

    private static boolean takes(Value symbolic, @Nullable String constant) {
        return symbolic.kind() == ValueSpec.Kind.SYM_INT
                && constant != null
                && constant.matches("-?\\d{1,18}")
                && symbolic.shape().stream()
                        .allMatch(value -> value instanceof Dynamic range && admits(range, Long.parseLong(constant)));
    }

    private static boolean admits(Dynamic range, long size) {
        long step = Symbols.step(range.expression());
        boolean small = step == 1 && min(range) <= ASSUMED_MINIMUM && size >= 0;
        boolean onStep = range.min() == null || (size - min(range)) % step == 0;
        return (size >= min(range) || small) && size <= max(range) && onStep;
    }

    private static boolean contains(Dynamic outer, Dynamic inner) {
        long step = Symbols.step(outer.expression());
        return min(outer) <= min(inner)
                && max(outer) >= max(inner)
                && Symbols.step(inner.expression()) % step == 0
                && (min(inner) - min(outer)) % step == 0;
    }

    private static long min(Dynamic size) {
        return Objects.requireNonNullElse(size.min(), Long.MIN_VALUE);
    }

    private static long max(Dynamic size) {
        return Objects.requireNonNullElse(size.max(), Long.MAX_VALUE);
    }

    private static String range(Dynamic size) {
        if (size.isBareBound()) {
            return size.toString();
        }
        long step = Symbols.step(size.expression());
        return Objects.toString(size.min(), "-inf") + ".." + Objects.toString(size.max(), "inf")
                + (step == 1 ? "" : " in steps of " + step);
    }

    private static String manner(Value value) {
        return value.position() == null ? "by keyword" : "at position " + value.position();
    }

    private void note(boolean breaks, String detail) {
        breaking |= breaks;
        details.add(detail);
    }

    private void record(Side side, String path, @Nullable Value before, @Nullable Value after) {
        if (!details.isEmpty()) {
            changes.add(new SignatureChange(side, path, before, after, breaking, details));
        }
        details.clear();
        breaking = false;
    }
}
