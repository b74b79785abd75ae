package dev.opcompat.site.internal.pages;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives programs and backends file names that are safe and distinct on every file system and in every URL. */
final class PageNames {
    private static final int MAX_LENGTH = 80;

    /** Windows reserves these, with any extension. */
    private static final Pattern DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)\\d");

    private final Set<String> taken = new HashSet<>();

    /** A name of lower-case ASCII letters, digits, dashes and underscores that no earlier call gave. */
    String claim(String programName) {
        String safe = programName.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-");
        safe = safe.substring(0, Math.min(safe.length(), MAX_LENGTH)).replaceAll("^-|-$", "");
        if (safe.isEmpty() || DEVICE.matcher(safe).matches()) {
            safe = "program" + (safe.isEmpty() ? "" : "-" + safe);
        }
        String name = safe;
        for (int copy = 2; !taken.add(name); copy++) {
            name = safe + "-" + copy;
        }
        return name;
    }
}
