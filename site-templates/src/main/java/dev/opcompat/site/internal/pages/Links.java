package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.Subjects;
import dev.opcompat.site.internal.content.TermLinks;
import dev.opcompat.site.internal.document.Href;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Where pages, anchors and badges are, as seen from one folder of the site. A backend is named without its version
 * wherever that is unambiguous, so that links and badges outlive an upgrade.
 */
public final class Links {
    public static final String INDEX = "index";
    public static final String COMPARISON = "comparison";
    public static final String BACKENDS = "backends";
    public static final String OPERATORS = "operators";

    private static final Pattern UNSAFE_IN_ANCHOR = Pattern.compile("[^\\w.-]");

    private final Map<String, PageNames.OfProgram> programs;
    private final Map<String, String> backends;
    private final boolean backendPages;
    private final String root;

    private Links(
            Map<String, PageNames.OfProgram> programs,
            Map<String, String> backends,
            boolean backendPages,
            String root) {
        this.programs = programs;
        this.backends = backends;
        this.backendPages = backendPages;
        this.root = root;
    }

    /**
     * As seen from the site's root.
     *
     * @param backendPages whether the site has the pages of backends and the operator table
     */
    public static Links of(Report report, boolean backendPages) {
        Map<String, PageNames.OfProgram> programs = PageNames.ofPrograms(
                report.programs().stream().map(ProgramReport::name).toList());

        // An exported program is judged by every backend, and so has them in order; a .pte or an .onnx has only some.
        List<String> ids = report.programs().stream()
                .sorted(Comparator.comparingInt(program -> -program.backends().size()))
                .flatMap(program -> program.backends().stream())
                .map(Assessment::backend)
                .distinct()
                .toList();
        List<String> names = ids.stream().map(BackendLabel::nameIn).toList();
        Map<String, String> backends = new LinkedHashMap<>();
        PageNames backendNames = new PageNames();
        for (String id : ids) {
            String name = BackendLabel.nameIn(id);
            backends.put(id, backendNames.claim(Collections.frequency(names, name) == 1 ? name : id));
        }
        return new Links(programs, backends, backendPages, "");
    }

    Links fromSubfolder() {
        return new Links(programs, backends, backendPages, "../");
    }

    /** Every backend that some program was judged against, in the report's order. */
    public List<String> backendIds() {
        return List.copyOf(backends.keySet());
    }

    public String program(String name) {
        return root + "programs/" + namesOf(name).own();
    }

    private PageNames.OfProgram namesOf(String program) {
        return programs.getOrDefault(program, PageNames.OfProgram.NONE);
    }

    /** The files of a program that are also kept under its ASCII name: each copy's path, with its original's. */
    public Map<String, String> asciiPaths(ProgramReport program) {
        PageNames.OfProgram names = namesOf(program.name());
        Map<String, String> copies = new HashMap<>();
        if (!names.own().equals(names.ascii())) {
            for (String extension : List.of(".html", ".md")) {
                copies.put("programs/" + names.ascii() + extension, "programs/" + names.own() + extension);
            }
            program.backends()
                    .forEach(on ->
                            copies.put(badgePath(names.ascii(), on.backend()), badgePath(names.own(), on.backend())));
        }
        return copies;
    }

    boolean hasProgram(String name) {
        return programs.containsKey(name);
    }

    Link programLink(String name) {
        return new Link(name, hasProgram(name) ? new Href(program(name)) : null);
    }

    /** The part of the comparison that is about a program. */
    String changes(String program) {
        return root + COMPARISON + "#" + changesAnchor(program);
    }

    String changesAnchor(String program) {
        return "in-" + namesOf(program).ascii();
    }

    public String backendPage(String id) {
        return root + BACKENDS + "/" + backends.get(id);
    }

    BackendLabel backend(String id) {
        return BackendLabel.of(id, backendPages ? new Href(backendPage(id)) : null);
    }

    /** What a backend is called where many are listed. */
    String shortName(String id) {
        String name = backend(id).name();
        return name.equalsIgnoreCase(backends.get(id)) ? name : id;
    }

    /** What stands for a backend in anchors and file names. It has no dot and no space. */
    String key(String backend) {
        return Objects.requireNonNull(backends.get(backend));
    }

    /** The links from one part of a page to the glossary. */
    TermLinks terms() {
        return new TermLinks(root);
    }

    String verdictAnchor(String backend) {
        return "on-" + backends.get(backend);
    }

    String verdict(String program, String backend) {
        return program(program) + "#" + verdictAnchor(backend);
    }

    /** Such as {@code onnx.no-converter.aten.cummax.default}. A warning has the empty backend. */
    String findingAnchor(String backend, Finding finding) {
        String scope = backend.isEmpty() ? "" : backends.get(backend) + ".";
        return scope + finding.kind().id() + "." + operatorAnchor(finding.operator());
    }

    String finding(String program, String backend, Finding finding) {
        return program(program) + "#" + findingAnchor(backend, finding);
    }

    /** From the site's root. */
    List<Badge> badges(ProgramReport program) {
        String name = namesOf(program.name()).own();
        return program.backends().stream()
                .map(on -> Badge.of(
                        on.backend(),
                        on.verdict(),
                        badgePath(name, on.backend()),
                        new Href("programs/" + name + "#" + verdictAnchor(on.backend()))))
                .toList();
    }

    private String badgePath(String program, String backend) {
        return "badges/" + program + "/" + backends.get(backend) + ".svg";
    }

    /** Its name, which leads to its row of the operator table. It must be one that a program calls or fails on. */
    Link operator(Operator operator) {
        boolean hasRow = backendPages && Subjects.inWords(operator).isEmpty();
        return new Link(
                operator.toString(), hasRow ? new Href(root + OPERATORS + "#" + operatorAnchor(operator)) : null);
    }

    static String operatorAnchor(Operator operator) {
        return UNSAFE_IN_ANCHOR
                .matcher(operator.toString())
                .replaceAll(unsafe -> "-" + Integer.toHexString(unsafe.group().codePointAt(0)) + "-");
    }
}
