package dev.opcompat.internal.graph;

import dev.opcompat.internal.program.Location;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.SourceLine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Groups calls by where they come from, so that one line in 80 layers is one place. */
public final class Occurrences {
    private record Lines(
            @Nullable SourceLine source, @Nullable SourceLine caller) {}

    private final @Nullable SourceLine source;
    private final @Nullable SourceLine caller;
    private final String[] module;
    private final List<String> nodes = new ArrayList<>();

    private Occurrences(@Nullable SourceLine source, @Nullable SourceLine caller, String[] module) {
        this.caller = caller;
        this.source = source;
        this.module = module;
    }

    public static List<Occurrence> of(Collection<SavedCall> calls) {
        Map<String, Occurrences> byPlace = new LinkedHashMap<>();
        Map<List<String>, Occurrences> byLocation = new HashMap<>();
        Map<String, Lines> byTrace = new HashMap<>();
        for (SavedCall call : calls) {
            Location location = call.node().location();
            List<String> key = List.of(location.moduleStack(), location.stackTrace());
            Occurrences place = byLocation.get(key);
            if (place == null) {
                Lines lines = byTrace.computeIfAbsent(
                        location.stackTrace(), trace -> new Lines(location.source(), location.caller()));
                place = placeOf(location, lines, byPlace);
                byLocation.put(key, place);
            }
            place.nodes.add(call.node().name());
        }
        List<Occurrence> occurrences = new ArrayList<>();
        for (Occurrences place : byPlace.values()) {
            occurrences.add(new Occurrence(String.join(".", place.module), place.source, place.nodes, place.caller));
        }
        return occurrences;
    }

    /** Paths that differ only in indices are one place, with a star for each index that varies. */
    private static Occurrences placeOf(Location location, Lines lines, Map<String, Occurrences> byPlace) {
        SourceLine source = lines.source();
        String[] module = location.module().split("\\.", -1);
        StringBuilder key = new StringBuilder(source == null ? "" : source.file() + ":" + source.line());
        SourceLine caller = lines.caller();
        key.append(caller == null ? "" : " " + caller.file() + ":" + caller.line());
        for (String part : module) {
            key.append('\n').append(isIndex(part) ? "*" : part);
        }
        Occurrences place = byPlace.getOrDefault(key.toString(), new Occurrences(source, caller, module));
        byPlace.put(key.toString(), place);
        for (int i = 0; i < module.length; i++) {
            place.module[i] = place.module[i].equals(module[i]) ? module[i] : "*";
        }
        return place;
    }

    private static boolean isIndex(String part) {
        for (int i = 0; i < part.length(); i++) {
            if (part.charAt(i) < '0' || part.charAt(i) > '9') {
                return false;
            }
        }
        return !part.isEmpty();
    }
}
