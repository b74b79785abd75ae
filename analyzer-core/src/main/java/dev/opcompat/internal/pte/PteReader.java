package dev.opcompat.internal.pte;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileKind;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.text.Problems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Finds the methods of a {@code .pte}. */
public final class PteReader {
    /** The FlatBuffer's identifier, which changes whenever the schema does so incompatibly. */
    public static final String SCHEMA = "ET12";

    private static final int IDENTIFIER_AT = 4;
    private static final int HEADER_AT = 8;
    private static final int SHORTEST_HEADER = 24;
    private static final String WRITE = "the buffer of to_edge_transform_and_lower(program).to_executorch()";

    private PteReader() {}

    /**
     * Reads every method of a file, in the file's order.
     *
     * @throws OpcompatException saying what is wrong and what to do; the caller adds the file's name
     */
    public static List<Method> read(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            String head = FileKind.head(file);
            requireSchema(identifier(head));
            return methods(channel, head.startsWith("eh00", HEADER_AT));
        } catch (ArithmeticException e) {
            throw Bytes.damaged("a size is too large for any file");
        } catch (UncheckedIOException e) {
            throw IoErrors.cannotRead(Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw IoErrors.cannotRead(e);
        }
    }

    private static List<Method> methods(FileChannel channel, boolean hasHeader) throws IOException {
        long fileSize = channel.size();
        long programSize = fileSize;
        long segmentBase = 0;
        if (hasHeader) {
            if (fileSize < HEADER_AT + SHORTEST_HEADER) {
                throw truncated(fileSize, HEADER_AT + SHORTEST_HEADER);
            }
            Bytes header = new Bytes(channel, HEADER_AT + SHORTEST_HEADER);
            programSize = header.signed(HEADER_AT + Long.BYTES, Long.BYTES);
            segmentBase = header.signed(HEADER_AT + 2 * Long.BYTES, Long.BYTES);
            boolean overlaps = segmentBase != 0 && segmentBase < programSize;
            if (header.unsigned(HEADER_AT + Integer.BYTES, Integer.BYTES) < SHORTEST_HEADER
                    || programSize < 0
                    || overlaps) {
                throw Bytes.damaged("the sizes in its header do not fit together");
            }
            if (programSize > fileSize) {
                throw truncated(fileSize, programSize);
            }
        }
        Table program = new Table(new Bytes(channel, programSize), 0);
        if (program.unsigned(0, Integer.BYTES) != 0) {
            throw unknown("version " + program.unsigned(0, Integer.BYTES) + " of the schema " + SCHEMA);
        }
        Segments segments = new Segments(program, segmentBase, new Bytes(channel, fileSize));
        List<Method> methods = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Table plan : program.tables(1)) {
            Method method = MethodParser.parse(plan, segments);
            if (!names.add(method.name())) {
                throw Bytes.damaged("two methods are called " + Problems.quote(method.name()));
            }
            methods.add(method);
        }
        if (methods.isEmpty()) {
            throw Bytes.damaged("it has no method");
        }
        return methods;
    }

    private static void requireSchema(String identifier) {
        if (identifier.equals(SCHEMA)) {
            return;
        }
        String reason =
                "this is not an ExecuTorch program, or it is cut off at the very start. A .pte holds " + WRITE + ".";
        if (identifier.matches("ET\\d\\d")) {
            reason = "this ExecuTorch program has the schema version " + identifier + ", and this release reads "
                    + SCHEMA
                    + (identifier.compareTo(SCHEMA) < 0
                            ? ". Export it with a newer ExecuTorch."
                            : ". Update opcompat.");
        } else if (identifier.matches("FT\\d\\d")) {
            reason = "this is an ExecuTorch .ptd file, which holds weights only. Pass the .pte that goes with it.";
        } else if (identifier.matches("BP\\d\\d")) {
            reason = "this is an ExecuTorch bundled program, with test data around it. Pass the .pte itself.";
        }
        throw new OpcompatException(reason);
    }

    private static String identifier(String head) {
        return head.length() < HEADER_AT ? "" : head.substring(IDENTIFIER_AT, HEADER_AT);
    }

    static OpcompatException truncated(long size, long needed) {
        return new OpcompatException("this .pte file is truncated: it has " + size + " bytes, and says it has at least "
                + needed + ". Copy or export it again.");
    }

    static OpcompatException unknown(String what) {
        return new OpcompatException("this .pte file has " + what + ", which this release does not know."
                + " It is damaged, or from a newer ExecuTorch: export it again, or update opcompat.");
    }
}
