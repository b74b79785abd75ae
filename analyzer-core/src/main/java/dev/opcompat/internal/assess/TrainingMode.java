package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Warns of layers that were exported in training mode. Only their arguments tell: the file itself does not. */
final class TrainingMode {
    private static final String DROPS = "It drops values at random, so every run gives another result.";
    private static final String EVAL = "Call model.eval() before you export.";

    /** An operator shows it if its name has the word and its call meets the condition. */
    private record Sign(String word, String when, String reason, String advice) {}

    private static final List<Sign> SIGNS = List.of(
            new Sign("dropout", "train and p > 0", DROPS, EVAL + " F.dropout also needs training=self.training."),
            new Sign("attention", "dropout_p > 0", DROPS, "Pass dropout_p=0.0 unless self.training. " + EVAL),
            new Sign("lstm", "train and dropout > 0 and num_layers > 1", DROPS, EVAL),
            new Sign("gru", "train and dropout > 0 and num_layers > 1", DROPS, EVAL),
            new Sign("rnn_", "train and dropout > 0 and num_layers > 1", DROPS, EVAL),
            new Sign("rrelu", "training", "It draws its slope at random, so every run gives another result.", EVAL),
            new Sign(
                    "batch_norm",
                    "training and running_mean != None",
                    "It normalizes by each batch's own statistics, and changes its running ones on every call.",
                    EVAL));

    private TrainingMode() {}

    static List<Finding> warnings(Dataflow flow) {
        BitSet training = new BitSet();
        for (CallForm form : flow.forms()) {
            Sign sign = signFor(form.operator());
            training.set(
                    form.index(), sign != null && Condition.parse(sign.when()).holds(form.in(CallForm.Setting.PLAIN)));
        }
        Map<Operator, List<Site>> byOperator = new LinkedHashMap<>();
        if (!training.isEmpty()) {
            collect(flow, training, byOperator);
        }
        List<Finding> warnings = new ArrayList<>();
        for (Map.Entry<Operator, List<Site>> calls : byOperator.entrySet()) {
            Sign sign = Objects.requireNonNull(signFor(calls.getKey()));
            warnings.add(new Finding(
                    FindingKind.TRAINING_MODE,
                    Severity.WARNING,
                    calls.getKey(),
                    List.of(),
                    List.of(),
                    sign.reason(),
                    List.of(sign.advice()),
                    Occurrences.of(calls.getValue())));
        }
        return warnings;
    }

    private static @Nullable Sign signFor(Operator operator) {
        for (Sign sign : SIGNS) {
            if (operator.namespace().equals("aten") && operator.name().contains(sign.word())) {
                return sign;
            }
        }
        return null;
    }

    private static void collect(Dataflow flow, BitSet training, Map<Operator, List<Site>> byOperator) {
        for (Site site : flow.sites()) {
            if (training.get(site.form().index())) {
                byOperator
                        .computeIfAbsent(site.form().operator(), unused -> new ArrayList<>())
                        .add(site);
            }
            for (Dataflow body : site.bodies()) {
                collect(body, training, byOperator);
            }
        }
    }
}
