package dev.opcompat.site;

import java.util.regex.Pattern;

/**
 * Recognises the files of a site by their content, for a folder whose list of files is gone: many ways of copying or
 * uploading a folder drop hidden files. The sites of all releases must keep matching.
 */
final class SiteMarks {
    /** A user's template for the frame may leave the first mark out, but it still loads the stylesheet. */
    private static final Pattern PAGE =
            Pattern.compile("<meta name=\"generator\" content=\"opcompat\"|href=\"(\\.\\./)*opcompat\\.css\"");

    /** The menu, which is the last line of a page's Markdown. */
    private static final Pattern MARKDOWN =
            Pattern.compile("\n---\\s+\\[Models]\\((\\.\\./)*index\\.md\\)( · \\[\\w+]\\([\\w./]+\\))*\\s*\\z");

    private static final Pattern REPORT = Pattern.compile("\\A\\{\\s*\"formatVersion\": ?\\d+,\\s*\"programs\"");

    private SiteMarks() {}

    /**
     * Whether opcompat wrote this text.
     *
     * @param name its path within the site
     * @param besideOurIndex whether the folder's index page is ours, which vouches for badges and the theme's files
     */
    static boolean isOurs(String name, String text, boolean besideOurIndex) {
        if (name.startsWith("assets/") || name.equals("custom.css")) {
            return false; // These are copies of the user's own files, and bear no mark.
        } else if (name.endsWith(".html")) {
            return PAGE.matcher(text).find();
        } else if (name.endsWith(".md")) {
            return MARKDOWN.matcher(text).find();
        } else if (name.equals("report.json")) {
            return REPORT.matcher(text).find();
        }
        return besideOurIndex;
    }
}
