package dev.opcompat.site.internal.content;

import dev.opcompat.report.Snapshot;
import dev.opcompat.site.internal.document.Line;

/** How a comparison names what the later side has. A comment has only the names; a site links them to its pages. */
public interface Mentions {
    Mentions PLAIN = new Mentions() {};

    default Line model(String name) {
        return Line.ofCode(name);
    }

    /** A backend, where it stands for a model's verdict on it. */
    default Line backend(String model, String backend) {
        return Line.ofCode(backend);
    }

    /** The backend is empty for a warning. */
    default Line finding(String model, String backend, Snapshot.Entry finding) {
        return Line.ofCode(finding.id());
    }
}
