package dev.opcompat.internal.pt2;

import dev.opcompat.report.Provenance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The version of PyTorch's export schema, and what follows from it. */
record SchemaVersion(long major, long minor) {
    private static final SchemaVersion NEWEST_KNOWN = new SchemaVersion(8, 20);

    Provenance provenance(@Nullable String torchVersion, LateAdditions used) {
        return new Provenance("pt2", toString(), torchVersion, loadableBy(used));
    }

    List<String> notes() {
        return isNewerThanKnown()
                ? List.of("The file has schema " + this + ", and this release of opcompat knows up to " + NEWEST_KNOWN
                        + ". It was read as far as possible.")
                : List.of();
    }

    private boolean isNewerThanKnown() {
        return major > NEWEST_KNOWN.major || (major == NEWEST_KNOWN.major && minor > NEWEST_KNOWN.minor);
    }

    /** PyTorch refuses another major version, and 2.8 and 2.9 each changed the archive's layout. */
    private String loadableBy(LateAdditions used) {
        if (isNewerThanKnown()) {
            return "Loads in the PyTorch that saved it; older releases may refuse it.";
        }
        if (major == 8) {
            int bySchema = minor > 8 ? 9 : minor == 8 ? 8 : minor > 2 ? 7 : 6;
            return "Loads in PyTorch 2." + Math.max(bySchema, used.oldestRelease())
                    + " or newer, if that release has every operator it calls.";
        }
        if (major == 5 || major == 7) {
            return "Loads only in PyTorch " + (major == 5 ? "2.4" : "2.5") + ".";
        }
        return "Loads only in the PyTorch that saved it.";
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
