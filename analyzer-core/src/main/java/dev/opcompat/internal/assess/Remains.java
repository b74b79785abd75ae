package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.CallForm.Setting;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Lowering.FromArgument;
import dev.opcompat.internal.profile.Lowering.FromStep;
import dev.opcompat.internal.profile.Lowering.Source;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** What is left of a call's lowering once constants are folded and the steps for unused results are removed. */
final class Remains {
    private static final Set<String> OVERWRITERS = Set.of("copy", "copy_", "fill", "fill_", "zero", "zero_");

    private final CallForm form;
    private final Setting setting;
    private final Lowering lowering;
    private final boolean folds;
    private final boolean foldedWhole;
    private final BitSet folded = new BitSet();
    private final BitSet live = new BitSet();
    private long readArguments;
    private long constantResults;

    Remains(CallForm form, Setting setting, Lowering lowering, Profile profile, boolean lowers) {
        this.form = form;
        this.setting = setting;
        this.lowering = lowering;
        Rule.Facts facts = profile.rule(form.operator()).facts();
        this.folds = lowers && (profile.traits().foldsConstants() || facts.absorbed());
        boolean known = folds && !facts.random() && !form.operator().isHigherOrder() && hasOnlyConstantArguments();
        // Only tensors are replaced by constants. A call that gives a number stays if anything reads the number.
        foldedWhole = known && !form.results().isEmpty() && form.results().get(0) instanceof TensorValue;
        if (known) {
            constantResults = -1;
        }
        if (foldedWhole) {
            return;
        }
        if (lowering.kept() || (lowering.steps().isEmpty() && lowering.results().isEmpty())) {
            readArguments =
                    lowering.kept() || !facts.effect() || profile.traits().keepsSideEffects() ? -1 : 0;
        } else {
            if (folds && !hasUnrecordedVariable()) {
                fold(profile, known);
            }
            prune();
        }
    }

    boolean isKept() {
        return lowering.kept();
    }

    boolean anything() {
        return lowering.kept() ? !foldedWhole : !live.isEmpty();
    }

    BitSet liveSteps() {
        return live;
    }

    long readArguments() {
        return readArguments;
    }

    long constantResults() {
        return constantResults;
    }

    /** False only if the operator is sure to be gone: a failure may name one that the predicted lowering lacks. */
    boolean mayInclude(Operator operator) {
        boolean listed = false;
        for (int index = 0; index < lowering.steps().size(); index++) {
            if (lowering.steps().get(index).operator().equals(operator)) {
                if (live.get(index)) {
                    return true;
                }
                listed = true;
            }
        }
        return !listed && !foldedWhole;
    }

    private boolean hasOnlyConstantArguments() {
        for (int argument = 0; argument < form.names().size(); argument++) {
            if (!setting.isConstant(argument)) {
                return false;
            }
        }
        return true;
    }

    /** Which steps would read such an operand is not known, so none of them can be taken for constant. */
    private boolean hasUnrecordedVariable() {
        for (int position = 0; position < form.names().size(); position++) {
            if (!setting.isConstant(position) && isUnrecordedOperand(position)) {
                return true;
            }
        }
        return false;
    }

    private void fold(Profile profile, boolean givesKnownNumber) {
        List<Lowering.Step> steps = lowering.steps();
        for (int index = 0; !givesKnownNumber && index < steps.size(); index++) {
            // A step with no inputs was not folded when it was recorded, or it would not be here.
            Lowering.Step step = steps.get(index);
            boolean constant = !step.inputs().isEmpty()
                    && !profile.rule(step.operator()).facts().random();
            for (Source input : step.inputs()) {
                constant &= isConstant(input);
            }
            for (int position = 0;
                    index == steps.size() - 1 && position < form.names().size();
                    position++) {
                constant &= setting.isConstant(position) || !isUnrecordedOperand(position);
            }
            folded.set(index, constant);
        }
        for (int index = 0; index < form.results().size(); index++) {
            constantResults |= isConstant(lowering.result(index)) ? Call.bit(index) : 0;
        }
    }

    private boolean isConstant(Source source) {
        if (source instanceof FromArgument argument) {
            int position = form.names().indexOf(argument.name());
            return position < 0 || setting.isConstant(position);
        }
        return source instanceof FromStep step ? folded.get(step.index()) : source == Lowering.Nowhere.CONSTANT;
    }

    private void prune() {
        // A step that no result needs is there for its effect, such as raising an error, and so is always live.
        BitSet servesResults = new BitSet();
        for (int index = 0;
                index < Math.max(form.results().size(), lowering.results().size());
                index++) {
            if (lowering.result(index) instanceof FromStep step) {
                servesResults.set(step.index());
            }
            if ((setting.used() & Call.bit(index)) != 0 || setting.used() == 0) {
                need(lowering.result(index));
            }
        }
        for (int index = lowering.steps().size() - 1; index >= 0; index--) {
            if (!servesResults.get(index)) {
                need(new FromStep(index));
            }
            for (Source input : lowering.steps().get(index).inputs()) {
                if (input instanceof FromStep step) {
                    servesResults.set(step.index());
                }
                if (live.get(index)) {
                    need(input);
                }
            }
        }
        for (int position = 0; position < form.names().size() && !live.isEmpty(); position++) {
            boolean tensor = form.values().get(position) instanceof TensorValue;
            readArguments |= !tensor || isUnrecordedOperand(position) ? Call.bit(position) : 0;
        }
    }

    /**
     * The recorded call may have had a plain number or None where this one has a tensor or a symbolic size, and a
     * recording may lose track of a tensor. No step names such an argument, so the last is taken to read it: calling
     * it unread would make dead code of all that computes it.
     */
    private boolean isUnrecordedOperand(int position) {
        return !onlyLendsItsType(position) && !lowering.mentions(form.names().get(position));
    }

    private boolean onlyLendsItsType(int position) {
        String name = form.operator().name();
        return position == 0
                ? name.endsWith("_like") || name.startsWith("new_") || OVERWRITERS.contains(name)
                : name.endsWith("_as");
    }

    private void need(Source source) {
        if (source instanceof FromStep step && !folded.get(step.index())) {
            live.set(step.index());
        } else if (source instanceof FromArgument argument && form.names().contains(argument.name())) {
            readArguments |= Call.bit(form.names().indexOf(argument.name()));
        }
    }
}
