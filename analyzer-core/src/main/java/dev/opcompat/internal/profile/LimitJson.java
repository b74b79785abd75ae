package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.report.FindingKind;
import java.util.List;

/**
 * A {@link Limit} as a profile's files have it, or with {@code stage} and {@code operator} a {@link Failure}.
 *
 * @param kind the id of a {@link FindingKind}
 */
public record LimitJson(
        String when,
        String kind,
        String reason,
        String detail,
        boolean uncertain,
        String stage,
        String operator,
        List<String> via) {

    public Limit limit() {
        Limit.Basis basis = uncertain ? Limit.Basis.UNCERTAIN : Limit.Basis.RECORDED;
        return new Limit(Condition.recorded(when), kindOf(kind), reason, detail, "", basis);
    }

    Failure failure() {
        return new Failure(
                limit(),
                stage,
                Operator.parse(operator),
                via.stream().map(Operator::parse).toList());
    }

    static FindingKind kindOf(String id) {
        for (FindingKind kind : FindingKind.values()) {
            if (kind.id().equals(id)) {
                return kind;
            }
        }
        throw new IllegalStateException("A bundled profile has the unknown kind of finding " + id);
    }
}
