package dev.opcompat.internal.excerpt;

import dev.opcompat.report.Excerpt;
import dev.opcompat.report.Severity;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node of an excerpt, while its edges are collected and before it has a position. */
final class NodeDraft {
    private record Input(NodeDraft source, String type) {}

    private final Excerpt.Role role;
    private final String name;
    private final Set<Input> inputs = new LinkedHashSet<>();
    private int count = 1;
    private @Nullable Severity severity;
    private String becomes = "";

    NodeDraft(Excerpt.Role role, String name) {
        this.role = role;
        this.name = name;
    }

    /** One node in the place of several. */
    static NodeDraft folding(Excerpt.Role role, List<NodeDraft> several) {
        NodeDraft folded = new NodeDraft(role, "");
        folded.count = several.size();
        for (NodeDraft each : several) {
            folded.worsen(each.severity);
        }
        return folded;
    }

    Excerpt.Role role() {
        return role;
    }

    boolean isRefused() {
        return severity != null;
    }

    void worsen(@Nullable Severity other) {
        if (other != null && (severity == null || other.compareTo(severity) > 0)) {
            severity = other;
        }
    }

    /** Of the steps of a neighbour that touch the refused call, the worst speaks for it. */
    void touchWith(String step, @Nullable Severity its) {
        Severity was = severity;
        worsen(its);
        if (becomes.isEmpty() || severity != was) {
            becomes = step.equals(name) ? "" : step;
        }
    }

    void blame(Severity its, String laterOperator) {
        severity = its;
        becomes = laterOperator;
    }

    /** What passes from one folded node to another is of no interest, and would crowd out what is. */
    void read(NodeDraft source, String type) {
        if (!source.equals(this)) {
            inputs.add(new Input(source, source.count == 1 || count == 1 ? type : ""));
        }
    }

    Excerpt.Node in(List<NodeDraft> all) {
        List<Excerpt.Input> numbered = inputs.stream()
                .map(input -> new Excerpt.Input(all.indexOf(input.source()), input.type()))
                .toList();
        return new Excerpt.Node(role, name, count, severity, becomes, numbered);
    }
}
