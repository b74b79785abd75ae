package dev.opcompat.site.internal.pages;

import dev.opcompat.site.internal.content.Glossary;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.Manual;
import java.util.List;

/**
 * What the other pages' terms mean.
 *
 * @param manual where to read on
 */
public record GlossaryPage(Opening opening, List<Topic> topics, Line manual) implements Page {
    /** Terms that belong together. */
    public record Topic(String title, List<Term> terms) {}

    /** The id is its anchor. */
    public record Term(String id, String name, Line meaning) {}

    public static GlossaryPage of() {
        return new GlossaryPage(
                new Opening("Glossary", Line.of("What the words in these pages mean."), List.of()),
                Glossary.TOPICS.stream().map(GlossaryPage::topic).toList(),
                Line.of("This site holds part of opcompat's manual, as ")
                        .lookup(Manual.PAGE + ".html", Manual.PAGE)
                        .text(". Its chapter ")
                        .lookup("reading-a-report", Manual.PAGE + "#reading-a-report")
                        .text(" goes through a model's page part by part, and ")
                        .lookup("fixes", Manual.PAGE + "#fixes")
                        .text(" shows how to apply a recipe. ")
                        .code("opcompat --help")
                        .text(" lists the commands."));
    }

    private static Topic topic(Glossary.Topic topic) {
        return new Topic(
                topic.title(),
                topic.terms().stream()
                        .map(term -> new Term(term.id(), term.name(), term.line()))
                        .toList());
    }

    @Override
    public String template() {
        return "pages/glossary";
    }
}
