package dev.opcompat.site.internal.pages;

import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.Manual;
import java.util.List;

/** The part of opcompat's manual that is about reports. */
public record ManualPage(Opening opening, List<Manual.Chapter> chapters) implements Page {
    public static ManualPage of() {
        Line lede = Line.of("How to read these pages, and what each backend's verdict means. The whole manual, with the"
                        + " commands and the Maven plugin, comes with opcompat's source, in ")
                .code("src/site/markdown")
                .text(".");
        return new ManualPage(new Opening("Manual", lede, List.of()), Manual.chapters());
    }

    /** From a backend's page, to the chapter that is named after the backend, or else to the one on all backends. */
    static Link about(String backend) {
        String chapter =
                Manual.CHAPTERS.stream().filter(backend::startsWith).findFirst().orElse("backends");
        return new Link("In the manual", new Href("../" + Manual.PAGE + "#" + chapter));
    }

    @Override
    public String template() {
        return "pages/manual";
    }
}
