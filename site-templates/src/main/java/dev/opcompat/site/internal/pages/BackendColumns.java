package dev.opcompat.site.internal.pages;

import dev.opcompat.internal.profile.Destinations;
import dev.opcompat.report.Backend;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The order in which pages show the backends: grouped by where a model is going, if there are many. */
final class BackendColumns {
    private final Map<String, List<String>> groups;

    BackendColumns(Links links) {
        this.groups = Destinations.grouped(links.backendIds());
    }

    List<String> ids() {
        return groups.values().stream().flatMap(List::stream).toList();
    }

    List<Backend> sorted(List<Backend> backends) {
        List<String> ids = ids();
        return backends.stream()
                .sorted(Comparator.comparingInt(backend -> ids.indexOf(backend.id())))
                .toList();
    }

    /** None if there are few backends. */
    List<IndexPage.Destination> destinations() {
        return groups.entrySet().stream()
                .filter(group -> !group.getKey().isEmpty())
                .map(group -> new IndexPage.Destination(
                        group.getKey(), group.getValue().size()))
                .toList();
    }

    Map<String, List<String>> byDestination() {
        return groups;
    }
}
