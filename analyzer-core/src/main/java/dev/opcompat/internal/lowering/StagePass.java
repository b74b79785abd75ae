package dev.opcompat.internal.lowering;

import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.Operation.Standing;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.internal.profile.StageSettings;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a graph through one stage: drops and folds what the stage would, judges each call, and lowers it. */
final class StagePass {
    /**
     * A graph before and after the stage's lowerings.
     *
     * @param met with each call's standing after the stage has judged it
     */
    record Result(OperationGraph met, OperationGraph next) {}

    private static final Result[] NO_BODIES = {};

    private final Conversion conversion;
    private final Stage stage;
    private final StageSettings settings;
    private final Dialect dialect;
    private final Diagnostics diagnostics;
    private final Legalizer legalizer;
    private final IdentityHashMap<Operation, Operation> leaders = new IdentityHashMap<>();
    private final boolean cleansUp;
    private final boolean sharesSizes;

    StagePass(Conversion conversion, Stage stage, Diagnostics diagnostics) {
        this.conversion = conversion;
        this.stage = stage;
        this.settings = stage.settings();
        this.dialect = stage.dialect();
        this.diagnostics = diagnostics;
        this.legalizer = new Legalizer(conversion, stage);
        this.cleansUp = conversion.lowers();
        this.sharesSizes = cleansUp && dialect == Dialect.ATEN;
    }

    Result run(OperationGraph before) {
        OperationGraph given = settings.fixesSizes() ? ExampleSizes.of(before) : before;
        OperationGraph.Live live =
                cleansUp ? given.live(settings.keepsSideEffects()) : new OperationGraph.Live(given, given.readValues());
        if (cleansUp && !settings.foldsConstants().isEmpty()) {
            live = ConstantFolding.of(live.graph(), stage).live(settings.keepsSideEffects());
        }
        OperationGraph graph = settings.tracksConstants() ? ConstantFolding.tracked(live.graph()) : live.graph();
        return new Walk(graph, live.read()).run();
    }

    /** For each call that it has met and taken as part of a pattern, a call that stands for the pattern. */
    Map<Operation, Operation> leaders() {
        return leaders;
    }

    /** One graph's turn; a body has its own. */
    private final class Walk {
        private final OperationGraph graph;
        private final OperationGraph.Builder next;
        private final Rewriter rewriter;
        private final BitSet read;
        private final BitSet returned = new BitSet();
        private final BitSet delegated = new BitSet();
        private final List<Operation> met;

        Walk(OperationGraph graph, BitSet read) {
            this.graph = graph;
            this.next = graph.next();
            this.rewriter = new Rewriter(graph, next, settings.keepsSideEffects());
            this.read = read;
            this.met = new ArrayList<>(graph.operations().size());
            Arrays.stream(graph.outputs()).forEach(returned::set);
            if (settings.followsLayouts()) {
                next.forgetLayouts();
            }
        }

        Result run() {
            Patterns patterns = Patterns.in(graph, stage, this::contextOf, each -> takes(legalizer, each));
            BitSet spared = spared();
            for (int index = 0; index < graph.operations().size(); index++) {
                Operation operation = graph.operations().get(index);
                boolean isMet = operation.standing() == Standing.OPEN
                        && operation.form().dialect() == dialect;
                if (isMet && !spared.get(index)) {
                    meet(operation, patterns, index);
                } else {
                    pass(operation, operation.standing(), false);
                }
            }
            return new Result(graph.withOperations(met), next.build(graph.outputs()));
        }

        /** The calls that a later stage would take as they are. */
        private BitSet spared() {
            BitSet spared = new BitSet();
            conversion.profile().stage(settings.sparesFor()).ifPresent(later -> {
                Legalizer judge = new Legalizer(conversion, later);
                Patterns patterns = Patterns.in(graph, later, this::contextOf, each -> takes(judge, each));
                for (int index = 0; index < graph.operations().size(); index++) {
                    Operation operation = graph.operations().get(index);
                    boolean isTaken = patterns.takes(index)
                            || !settings.only().contains(operation.operator().toString())
                            || takes(judge, operation);
                    spared.set(index, isTaken);
                }
            });
            return spared;
        }

        private boolean takes(Legalizer judge, Operation operation) {
            return judge.judge(operation.form(), contextOf(operation)).refusals().stream()
                    .noneMatch(refusal -> refusal.impact() == Severity.FALLBACK);
        }

        private CallForm.Context contextOf(Operation operation) {
            return next.contextOf(operation, read, returned);
        }

        private void meet(Operation saved, Patterns patterns, int index) {
            Operation operation = next.updated(saved);
            Legalizer.Judgement judgement = legalizer.judge(operation.form(), contextOf(operation));
            List<Refusal> refusals = refusalsOf(operation, judgement);
            Limit failing = patterns.failureAt(index);
            if (failing != null) {
                refusals = List.of(
                        legalizer.refusal(failing, operation.form().lineage().chain()));
            } else if (patterns.takes(index)) {
                refusals = refusals.stream()
                        .filter(each -> each.kind() == FindingKind.FORBIDDEN)
                        .toList();
            }
            Standing standing = standingAfter(operation, judgement, refusals);
            boolean isRefused = false;
            for (Refusal refusal : refusals) {
                isRefused |= refusal.isSure() && refusal.kind() != FindingKind.FORBIDDEN;
            }
            Expansion expansion = judgement.expansion();
            boolean lowers = standing == Standing.OPEN && !(isRefused && settings.converts());
            Operation judged =
                    lowers && expansion != null ? lower(saved, operation, expansion) : pass(saved, standing, isRefused);
            for (Refusal refusal : refusals) {
                diagnostics.add(refusal, judged, settings.converts());
            }
            if (patterns.takes(index)) {
                leaders.put(judged, graph.operations().get(patterns.leaderOf(index)));
            }
            if (standing == Standing.DELEGATED) {
                Arrays.stream(operation.results()).filter(value -> value >= 0).forEach(delegated::set);
            }
            if (settings.followsLayouts()) {
                layOut(operation.results(), judgement.channelsLast());
            }
        }

        /** Where the rule cannot tell, the file does: a decomposition gives its result the layout of the saved call's. */
        private void layOut(int[] results, @Nullable Boolean channelsLast) {
            for (int value : results) {
                SavedValue saved = graph.saved(value);
                boolean wasSo = saved != null && saved.order() == ValueType.Order.CHANNELS_LAST;
                if (value >= 0 && Objects.requireNonNullElse(channelsLast, wasSo)) {
                    next.setChannelsLast(value, true);
                }
            }
        }

        /** A delegate lays out what it computes as it likes, so only a layout that comes from outside can make it fail. */
        private List<Refusal> refusalsOf(Operation operation, Legalizer.Judgement judgement) {
            CallForm.Context context = judgement.context();
            boolean isInside = context.channelsLast() != 0
                    && judgement.refusals().stream().anyMatch(each -> each.kind() == FindingKind.DELEGATE_FAILS)
                    && Arrays.stream(operation.operands())
                            .filter(next::isChannelsLast)
                            .allMatch(delegated::get);
            if (!isInside) {
                return judgement.refusals();
            }
            return legalizer.judge(operation.form(), context.contiguous()).refusals();
        }

        private Standing standingAfter(Operation operation, Legalizer.Judgement judgement, List<Refusal> refusals) {
            boolean isTaken = settings.partition() != null
                    && !judgement.ignored()
                    && !diagnostics.refusesWhole(operation.origin());
            for (Refusal refusal : refusals) {
                if (refusal.stops() || (judgement.unknown() && refusal.kind() == FindingKind.UNRECORDED)) {
                    return Standing.STOPPED;
                }
                isTaken &= refusal.impact() == Severity.WARNING;
            }
            return isTaken && !mayFallBack(operation) ? Standing.DELEGATED : Standing.OPEN;
        }

        private boolean mayFallBack(Operation operation) {
            return operation.form().is(CallForm.Mark.POSSIBLE)
                    && operation.results().length == 0
                    && !legalizer.hasEntryFor(operation.operator());
        }

        private Operation lower(Operation saved, Operation operation, Expansion expansion) {
            Result[] bodies = bodiesOf(saved, false);
            rewriter.add(bodies.length == 0 ? operation : operation.withBodies(each(bodies, Result::next)), expansion);
            return note(saved, bodies);
        }

        private Operation pass(Operation saved, Standing standing, boolean isRefused) {
            Result[] bodies = saved.standing() == Standing.DELEGATED ? NO_BODIES : bodiesOf(saved, isRefused);
            Operation judged = standing == saved.standing() ? saved : saved.with(standing);
            if (!sharesSizes || rewriter.isFirstToRead(judged)) {
                next.add(next.updated(bodies.length == 0 ? judged : judged.withBodies(each(bodies, Result::next))));
            }
            return note(judged, bodies);
        }

        private Operation note(Operation judged, Result[] bodies) {
            Operation noted = bodies.length == 0 ? judged : judged.withBodies(each(bodies, Result::met));
            met.add(noted);
            return noted;
        }

        /** What falls back as a whole takes its body with it: no delegate gets a part, but it must still be lowered. */
        private Result[] bodiesOf(Operation operation, boolean isRefused) {
            if (operation.bodies().isEmpty()) {
                return NO_BODIES;
            }
            int before = diagnostics.all().size();
            Result[] bodies = new Result[operation.bodies().size()];
            for (int at = 0; at < bodies.length; at++) {
                OperationGraph body = operation.bodies().get(at);
                Result result = StagePass.this.run(body);
                bodies[at] = isRefused && settings.partition() != null ? new Result(result.met(), body) : result;
            }
            if (isRefused) {
                diagnostics.dropFallbacksFrom(before);
            }
            return bodies;
        }
    }

    private static List<OperationGraph> each(Result[] results, Function<Result, OperationGraph> part) {
        return Arrays.stream(results).map(part).toList();
    }
}
