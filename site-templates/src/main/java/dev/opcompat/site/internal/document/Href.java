package dev.opcompat.site.internal.document;

/**
 * Where a link leads within the site. A page links to pages, and its Markdown twin to their twins.
 *
 * @param target a page's relative path without an extension, an {@code #anchor}, or both
 */
public record Href(String target) {
    public String html() {
        int hash = hash();
        return page(hash, ".html") + target.substring(hash);
    }

    String markdown() {
        int hash = hash();
        return page(hash, ".md") + markdownAnchor(target.substring(hash));
    }

    /** An id as Markdown pages spell it. Maven's site plugin takes a dot in a link's anchor for the file's extension. */
    static String markdownAnchor(String id) {
        return id.replace(".", "--");
    }

    private int hash() {
        return target.contains("#") ? target.indexOf('#') : target.length();
    }

    private String page(int end, String extension) {
        return end == 0 ? "" : target.substring(0, end) + extension;
    }
}
