package dev.opcompat.site.internal.html;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.pages.OperatorsPage;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the rows of an operator table show when they are opened. It is several times the size of the table, so the page
 * loads it apart, and as a script because a page on a disk may load nothing else.
 *
 * @param lines of HTML, each once, as most of them are said of many operators
 * @param rows by id, the positions of its lines
 */
public record RowDetails(List<String> lines, Map<String, List<Integer>> rows) {
    /** ASCII means the same in whichever encoding a server claims. */
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    /** From the site's root. */
    public static String pathOf(OperatorsPage page) {
        return page.path() + "-details.js";
    }

    public static String scriptOf(OperatorsPage page) {
        Map<String, Integer> lines = new LinkedHashMap<>();
        Map<Block, List<Integer>> rendered = new HashMap<>();
        Map<String, List<Integer>> rows = new LinkedHashMap<>();
        for (OperatorsPage.Row row : page.operators()) {
            List<Integer> positions = new ArrayList<>();
            for (Block block : row.details()) {
                positions.addAll(rendered.computeIfAbsent(
                        block,
                        unused -> HtmlWriter.write(List.of(block))
                                .lines()
                                .map(line -> lines.computeIfAbsent(line, absent -> lines.size()))
                                .toList()));
            }
            rows.put(row.id(), positions);
        }
        try {
            return "var operatorDetails = " + JSON.writeValueAsString(new RowDetails(List.copyOf(lines.keySet()), rows))
                    + ";\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
