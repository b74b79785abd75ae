package dev.opcompat.site.internal.pages;

import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.Line;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A backend at the head of a column or a card.
 *
 * @param id such as {@code onnx@2.13}
 * @param version empty for a profile with none
 * @param href null if the site has no page for it
 * @param release the version, with the package that it is the version of if that has another name: {@code torch 2.13}
 */
public record BackendLabel(
        String id, String name, String version, @Nullable Href href, String release) {
    static BackendLabel of(String id, @Nullable Href href) {
        String name = nameIn(id);
        String version = name.equals(id) ? "" : id.substring(name.length() + 1);
        return new BackendLabel(id, name, version, href, packageOf(name, version) + version);
    }

    /** With a space after it; empty if the backend's name says it. */
    private static String packageOf(String name, String versionAndVariant) {
        String version = versionAndVariant.split("\\+", -1)[0];
        if (!BundledProfiles.versionsOf(name).contains(name + "@" + version)) {
            return "";
        }
        List<String> packages = BundledProfiles.get(name + "@" + version).traits().recordedWith().entrySet().stream()
                .filter(each -> (each.getValue() + ".").startsWith(version + "."))
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(each -> !each.contains(name)))
                .toList();
        return packages.isEmpty() || name.startsWith(packages.get(0)) ? "" : packages.get(0) + " ";
    }

    static String nameIn(String id) {
        int at = id.indexOf('@');
        return at > 0 ? id.substring(0, at) : id;
    }

    public Line line() {
        return new Link(id, href).line();
    }
}
