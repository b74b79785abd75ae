package dev.opcompat.internal.gate;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.profile.OperatorNames;
import dev.opcompat.internal.snapshot.Spellings;
import java.util.Collection;

/** An operator as a user names it: without an overload, it stands for each of them. */
record OperatorPattern(String typed, Operator named, boolean anyOverload) {
    static OperatorPattern parse(String typed) {
        Operator named = Spellings.operator(typed);
        return new OperatorPattern(
                typed,
                named,
                named.overload().equals("default") && !typed.strip().endsWith(".default"));
    }

    boolean matches(Operator operator) {
        return matches(operator.toString());
    }

    /** For an operator as reports print it. */
    boolean matches(String printed) {
        return anyOverload ? (printed + ".").startsWith(named.packetName() + ".") : printed.equals(named.toString());
    }

    /** A misspelt name would never match, and so let through what it was meant to stop. Throws if it is one. */
    void requireKnown(Collection<Operator> inUse) {
        if (inUse.stream().noneMatch(operator -> matches(operator))) {
            new OperatorNames(Catalog.bundled().operators()).matching(typed);
        }
    }
}
