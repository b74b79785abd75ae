package dev.opcompat.internal.profile;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds the operators that a user means by a name. */
public final class OperatorNames {
    private final Map<String, List<Operator>> byPacket = new LinkedHashMap<>();
    private final Set<String> namespaces = new HashSet<>();

    public OperatorNames(Collection<Operator> known) {
        for (Operator operator : known) {
            byPacket.computeIfAbsent(operator.packetName(), unused -> new ArrayList<>())
                    .add(operator);
            namespaces.add(operator.namespace());
        }
    }

    /**
     * A name without an overload means every overload. A custom operator is taken on trust.
     *
     * @throws OpcompatException if PyTorch has no such operator, with what was probably meant
     */
    public List<Operator> matching(String typed) {
        Operator named = parse(typed.strip());
        boolean anyOverload =
                named.overload().equals("default") && !typed.strip().endsWith(".default");
        List<Operator> packet = byPacket.getOrDefault(named.packetName(), List.of());
        List<Operator> found = packet.stream()
                .filter(each -> anyOverload || each.equals(named))
                .toList();
        if (!found.isEmpty()) {
            return found;
        }
        if (!named.namespace().equals("aten") && !named.namespace().equals("prims")) {
            refuseNearMiss(named, typed);
            return List.of(named);
        }
        List<String> overloads = packet.stream().map(Operator::toString).toList();
        String hint = overloads.isEmpty()
                ? Suggestions.didYouMean(named.packetName(), List.copyOf(byPacket.keySet()))
                : Suggestions.didYouMean(named.toString(), overloads) + " Its overloads are "
                        + String.join(", ", overloads) + ".";
        throw new OpcompatException("PyTorch has no operator " + Problems.quote(typed) + "." + hint);
    }

    /** No graph calls {@code torch.relu} or {@code Aten.relu}, so a ban on either would stop nothing. */
    private void refuseNearMiss(Operator named, String typed) {
        String namespace = named.namespace().toLowerCase(Locale.ROOT);
        String meant = (namespace.equals("prims") ? "prims." : "aten.") + named.name();
        boolean pyTorchs =
                namespace.equals("aten") || namespace.equals("prims") || (namespace + ".").startsWith("torch.");
        if (pyTorchs && byPacket.containsKey(meant)) {
            throw new OpcompatException("Exported programs have no operator " + Problems.quote(typed) + "."
                    + Suggestions.ask(List.of(meant)));
        }
    }

    /** {@code add.Tensor} would read as the operator Tensor of a library called add, so ATen is tried first. */
    private Operator parse(String typed) {
        Operator plain = Operator.parse(typed);
        boolean torchgenSpelling = typed.equals(plain.packetName())
                && !namespaces.contains(plain.namespace())
                && byPacket.containsKey("aten." + plain.namespace());
        return torchgenSpelling ? Operator.aten(typed) : plain;
    }
}
