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

    /** Of a share from 0 to 1, such as {@code 97.3%}. It reads as none or all only if it is. */
    public static String percent(double share) {
        long tenths = Math.round(share * 1000);
        if (share <= 0 || share >= 1) {
            return share <= 0 ? "0%" : "100%";
        }
        return tenths == 0 ? "under 0.1%" : tenths == 1000 ? "over 99.9%" : tenths / 10 + "." + tenths % 10 + "%";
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
