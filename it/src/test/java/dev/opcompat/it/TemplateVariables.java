package dev.opcompat.it;

import dev.opcompat.site.internal.charts.BarChart;
import dev.opcompat.site.internal.charts.Picture;
import dev.opcompat.site.internal.charts.StripChart;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.Notes;
import dev.opcompat.site.internal.pages.BackendPage;
import dev.opcompat.site.internal.pages.BackendsPage;
import dev.opcompat.site.internal.pages.Badge;
import dev.opcompat.site.internal.pages.ComparisonPage;
import dev.opcompat.site.internal.pages.FindingCard;
import dev.opcompat.site.internal.pages.GlossaryPage;
import dev.opcompat.site.internal.pages.IndexPage;
import dev.opcompat.site.internal.pages.ManualPage;
import dev.opcompat.site.internal.pages.ModuleTree;
import dev.opcompat.site.internal.pages.OperatorsPage;
import dev.opcompat.site.internal.pages.Page;
import dev.opcompat.site.internal.pages.ProgramPage;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Every template that users can replace, and the path of every value that it can read. */
final class TemplateVariables {
    private static final Path BUNDLED = Path.of("../site-templates/src/main/resources/dev/opcompat/site/templates");

    /** {@code TemplatesTest} reads each of these in a user's template. */
    private static final List<String> OF_THE_FRAME =
            List.of("siteTitle", "title", "root", "menu", "area", "stylesheets", "twin");

    private static final Map<String, Class<?>> PAGES = Map.of(
            "pages/index.html", IndexPage.class,
            "pages/program.html", ProgramPage.class,
            "pages/comparison.html", ComparisonPage.class,
            "pages/backends.html", BackendsPage.class,
            "pages/backend.html", BackendPage.class,
            "pages/operators.html", OperatorsPage.class,
            "pages/glossary.html", GlossaryPage.class,
            "pages/manual.html", ManualPage.class);

    private record Fragment(String variable, Class<?> type) {}

    private static final Map<String, Fragment> FRAGMENTS = Map.of(
            "fragments/opening.html", new Fragment("opening", Page.Opening.class),
            "fragments/finding.html", new Fragment("finding", FindingCard.class),
            "fragments/picture.html", new Fragment("picture", Picture.class),
            "fragments/module.html", new Fragment("module", ModuleTree.class),
            "fragments/bar-chart.html", new Fragment("chart", BarChart.class),
            "fragments/strip-chart.html", new Fragment("chart", StripChart.class),
            "fragments/badge.html", new Fragment("badge", Badge.class));

    private TemplateVariables() {}

    /** Such as {@code template fragments/finding.html finding.places[].code}. */
    static List<String> lines() throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(BUNDLED)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = BUNDLED.relativize(file).toString().replace(File.separatorChar, '/');
                lines.add("template " + name);
                variables(name).forEach(variable -> lines.add("template " + name + " " + variable));
            }
        }
        return lines;
    }

    private static Stream<String> variables(String template) {
        Fragment fragment = FRAGMENTS.get(template);
        if (fragment != null) {
            return components(fragment.variable() + ".", fragment.type());
        }
        return switch (template) {
            case "header.html", "footer.html" -> OF_THE_FRAME.stream();
            case "page.html" -> Stream.concat(OF_THE_FRAME.stream(), Stream.of("header", "content", "footer"));
            default -> components("", Objects.requireNonNull(PAGES.get(template), template + " is not listed here"));
        };
    }

    private static Stream<String> components(String prefix, Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        return Stream.of(components).flatMap(each -> paths(prefix + each.getName(), each.getGenericType()));
    }

    /** A value that a fragment draws is listed under that fragment. */
    private static Stream<String> paths(String path, Type type) {
        if (type instanceof ParameterizedType list) {
            Type item = list.getActualTypeArguments()[0];
            return item instanceof Class<?> kind && Block.class.isAssignableFrom(kind)
                    ? Stream.of(path + ".html")
                    : paths(path + "[]", item);
        }
        Class<?> value = (Class<?>) type;
        if (value == Line.class || value == Notes.class) {
            return Stream.of(path + ".html");
        }
        boolean whole = !value.isRecord()
                || value == Href.class
                || FRAGMENTS.values().stream().anyMatch(fragment -> fragment.type() == value);
        return whole ? Stream.of(path) : components(path + ".", value);
    }
}
