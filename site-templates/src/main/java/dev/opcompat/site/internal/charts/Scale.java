package dev.opcompat.site.internal.charts;

/** Lengths in charts. They are percentages, so that a chart fits any width while its text keeps its size. */
public final class Scale {
    /** What is not nothing must be seen. */
    private static final double LEAST_VISIBLE = 0.004;

    private Scale() {}

    /** From 0 to 1; 0 if the whole is. */
    public static double share(double part, double whole) {
        return whole <= 0 ? 0 : part / whole;
    }

    public static double share(long part, long whole) {
        return share((double) part, (double) whole);
    }

    /** Such as {@code 37.5%}. */
    static String position(double share) {
        return Math.round(share * 10_000) / 100.0 + "%";
    }

    public static String length(double share) {
        return position(share > 0 ? Math.max(share, LEAST_VISIBLE) : 0);
    }

    /** A whole percentage for people, which is 0% only for none and 100% only for all. */
    public static String percent(double share) {
        long rounded = Math.round(share * 100);
        if (rounded == 0 && share > 0) {
            return "<1%";
        }
        return rounded == 100 && share < 1 ? ">99%" : rounded + "%";
    }

    /** SVG does not wrap text, so a long label loses its middle. */
    public static String fitted(String label, int most) {
        int length = label.codePointCount(0, label.length());
        if (length <= most) {
            return label;
        }
        return label.substring(0, label.offsetByCodePoints(0, most / 2)) + "…"
                + label.substring(label.offsetByCodePoints(0, length - (most - 1) / 2));
    }
}
