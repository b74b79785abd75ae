package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Finding;
import dev.opcompat.report.Snapshot;
import dev.opcompat.site.internal.content.Mentions;
import dev.opcompat.site.internal.document.Line;

/** Links each name that the site has a page for. A comparison need not be of the site's own report. */
record LinkedMentions(Links links) implements Mentions {
    @Override
    public Line model(String name) {
        return links.hasProgram(name) ? links.programLink(name).line() : Mentions.super.model(name);
    }

    @Override
    public Line backend(String model, String backend) {
        return has(model, backend)
                ? Line.EMPTY.link(links.shortName(backend), links.verdict(model, backend))
                : Mentions.super.backend(model, backend);
    }

    @Override
    public Line finding(String model, String backend, Snapshot.Entry finding) {
        Finding detail = finding.detail();
        return detail != null && (backend.isEmpty() ? links.hasProgram(model) : has(model, backend))
                ? Line.EMPTY.link(finding.id(), links.finding(model, backend, detail))
                : Mentions.super.finding(model, backend, finding);
    }

    /** For a backend of the earlier side, whose verdict is on no page. */
    Line name(String backend) {
        return Line.of(links.backendIds().contains(backend) ? links.shortName(backend) : backend);
    }

    private boolean has(String model, String backend) {
        return links.hasProgram(model) && links.backendIds().contains(backend);
    }
}
