package dev.opcompat.internal.profile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.opcompat.Operator;
import dev.opcompat.internal.io.Checksums;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A profile as the recorder writes it: a line of traits, then one sorted line per operator. A program calls a few dozen
 * of the thousands, so lines are found by bisection and only those are parsed. The key of a line that holds for one
 * variant alone starts with that variant's name and a colon.
 */
final class ProfileFile {
    private static final int HEADER_LINES = 2;

    private final byte[] bytes;
    private final Entry header;
    private final int firstOperator;

    ProfileFile(byte[] bytes) {
        this.bytes = bytes;
        this.header = Entry.at(bytes, 0);
        int start = 0;
        for (int line = 0; line < HEADER_LINES; line++) {
            start = indexOf('\n', start) + 1;
        }
        this.firstOperator = start;
    }

    String revision() {
        return Checksums.of(bytes);
    }

    Entry header() {
        return header;
    }

    Traits traits() {
        Map<String, String> versions = new LinkedHashMap<>();
        Entry recordedWith = header.entry("recordedWith");
        for (String name : recordedWith.fields().keySet()) {
            versions.put(name, recordedWith.text(name, ""));
        }
        return new Traits(
                header.text("title", ""),
                header.text("unsupported", "").equals("blocks"),
                header.text("fallsBackTo", "PyTorch"),
                header.flag("foldsConstants"),
                header.flag("keepsSideEffects"),
                header.flag("feedsByName"),
                header.list("takesNamespaces", String.class),
                header.list("refusedOutputs", String.class),
                header.list("brokenByAttention", String.class),
                header.text("noConverter", "has no converter"),
                header.text("customOperators", ""),
                header.text("partitioner", ""),
                header.integer("minBlockSize", 1),
                versions);
    }

    @Nullable
    Entry find(String key) {
        byte[] wanted = key.getBytes(US_ASCII);
        int low = firstOperator;
        int high = bytes.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int line = middle;
            while (line >= low && bytes[line - 1] != '\n') {
                line--;
            }
            if (line < low) {
                low = middle + 1; // No line starts in the lower half.
                continue;
            }
            int keyEnd = indexOf('"', line + 1);
            int order = bytes[line] == '"' ? Arrays.compare(bytes, line + 1, keyEnd, wanted, 0, wanted.length) : 1;
            if (order == 0) {
                return Entry.at(bytes, keyEnd + 2);
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = line;
            }
        }
        return null;
    }

    List<Operator> operators() {
        List<Operator> operators = new ArrayList<>();
        for (int line = firstOperator; bytes[line] == '"'; line = indexOf('\n', line) + 1) {
            String key = new String(bytes, line + 1, indexOf('"', line + 1) - line - 1, US_ASCII);
            if (key.indexOf(':') < 0) {
                operators.add(Operator.parse(key));
            }
        }
        return operators;
    }

    private int indexOf(char wanted, int from) {
        int at = from;
        while (at < bytes.length && bytes[at] != wanted) {
            at++;
        }
        return at;
    }
}
