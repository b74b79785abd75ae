package dev.opcompat.site.internal.pages;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives programs and backends file names that are safe and distinct on every file system. */
final class PageNames {
    private static final int MAX_LENGTH = 80;

    /** Windows reserves these, with any extension. */
    private static final Pattern DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)\\d");

    /** At four bytes each, this many letters leave room for a number and an extension in a name of 255 bytes. */
    private static final int MAX_LETTERS = 60;

    private static final Pattern NO_LETTERS = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd}_]+");

    /**
     * What a program's files are called.
     *
     * @param own with the letters of its name, in whatever script they are
     * @param ascii without the letters that are not ASCII, for anchors and for released links; mostly the same
     */
    record OfProgram(String own, String ascii) {
        static final OfProgram NONE = new OfProgram("", "");
    }

    private final Set<String> taken = new HashSet<>();

    /** A name of lower-case ASCII letters, digits, dashes and underscores that no earlier call gave. */
    String claim(String programName) {
        String safe = programName.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-");
        safe = safe.substring(0, Math.min(safe.length(), MAX_LENGTH)).replaceAll("^-|-$", "");
        if (safe.isEmpty() || DEVICE.matcher(safe).matches()) {
            safe = "program" + (safe.isEmpty() ? "" : "-" + safe);
        }
        return distinct(safe);
    }

    /** By each program's name in the report. */
    static Map<String, OfProgram> ofPrograms(List<String> programs) {
        PageNames names = new PageNames();
        Map<String, OfProgram> byProgram = new HashMap<>();
        // All ASCII names are claimed first, so that no other name can change one.
        List<String> asciiNames = programs.stream().map(names::claim).toList();
        for (int at = 0; at < programs.size(); at++) {
            String program = programs.get(at);
            String ascii = asciiNames.get(at);
            String letters = letters(program);
            boolean isAscii = letters.chars().allMatch(letter -> letter < 128);
            byProgram.put(program, new OfProgram(isAscii ? ascii : names.distinct(letters), ascii));
        }
        return byProgram;
    }

    private static String letters(String name) {
        String composed = Normalizer.normalize(name.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
        String dashed = NO_LETTERS.matcher(composed).replaceAll("-");
        int end = dashed.offsetByCodePoints(0, Math.min(MAX_LETTERS, dashed.codePointCount(0, dashed.length())));
        return dashed.substring(0, end).replaceAll("^-|-$", "");
    }

    /** File systems that ignore case compare in upper case, where some lower-case letters, such as σ and ς, are one. */
    private String distinct(String wanted) {
        String name = wanted;
        for (int copy = 2; !taken.add(name.toUpperCase(Locale.ROOT)); copy++) {
            name = wanted + "-" + copy;
        }
        return name;
    }
}
