package dev.opcompat.site.internal.content;

import dev.opcompat.site.internal.document.Line;
import java.util.List;

/** Numbers for people, the same in every locale. */
public final class Numbers {
    private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Numbers() {}

    /** Such as {@code 11,689,512}. */
    public static String grouped(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** The same, for a table's cell. */
    public static Line line(long number) {
        return Line.of(grouped(number));
    }

    /** Such as {@code 1 call} or {@code 2 calls}. */
    public static String counted(long number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** Such as {@code 44.6 MiB}. */
    public static String bytes(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        double amount = (double) bytes;
        int unit = 0;
        for (; Math.round(amount * 10) >= 10240; unit++) {
            amount /= 1024;
        }
        long tenths = Math.round(amount * 10);
        return tenths / 10 + "." + tenths % 10 + " " + UNITS.get(unit);
    }
}
