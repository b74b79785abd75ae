package dev.opcompat.codegen.stubs;

import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.catalog.Schema.Argument;
import dev.opcompat.internal.catalog.Schema.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Relates a variant of an operation to the results of its functional form. That returns whatever the variant returns,
 * and then whatever else the variant writes to: {@code self}, the out arguments, the other positional arguments.
 */
final class ResultSlots {
    private ResultSlots() {}

    /** The argument that a result refers to, if it is one that the operator writes. */
    static Optional<Argument> argumentReturnedAs(Result result, Schema schema) {
        if (result.type().isMutable()) {
            for (Argument argument : schema.arguments()) {
                if (argument.type().base().alias().equals(result.type().base().alias())) {
                    return Optional.of(argument);
                }
            }
        }
        return Optional.empty();
    }

    /** The arguments that the operator writes but does not return, in the order of the functional form's results. */
    static List<Argument> writtenButNotReturned(Schema schema) {
        List<String> returned = new ArrayList<>();
        for (Result result : schema.results()) {
            returned.add(result.type().base().alias());
        }
        List<Argument> written = new ArrayList<>();
        List<Argument> last = new ArrayList<>();
        for (Argument argument : schema.arguments()) {
            if (argument.type().isMutable()
                    && !returned.contains(argument.type().base().alias())) {
                (argument.isSelf() || argument.isOut() ? written : last).add(argument);
            }
        }
        written.addAll(last);
        return written;
    }
}
