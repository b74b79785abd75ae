package dev.opcompat.internal.pte;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where the file's blocks of data are. Each is checked to lie within the file, and no weight is read. */
final class Segments {
    // Fields of Program.
    private static final int CONSTANT_BUFFERS = 2;
    private static final int INLINE_DELEGATE_DATA = 3;
    private static final int SEGMENTS = 4;
    private static final int CONSTANT_SEGMENT = 5;
    private static final int MUTABLE_SEGMENTS = 6;
    private static final int NAMED_DATA = 7;

    private final Bytes file;
    private final List<Span> segments = new ArrayList<>();
    private final List<Span> inlineDelegates = new ArrayList<>();
    private final Set<String> keys = new HashSet<>();
    private final Map<Span, Map<String, Long>> missingWeights = new HashMap<>();

    /** For each constant, the bytes from its start to the end of what holds it. */
    private final List<Long> roomOfConstants;

    private final List<List<Long>> roomOfMutables = new ArrayList<>();
    private long namedBytes;

    /** The base is where segments start; 0 if the file has no header to say so. */
    Segments(Table program, long base, Bytes file) {
        this.file = file;
        for (Table segment : program.tables(SEGMENTS)) {
            long size = segment.unsigned(1, Long.BYTES);
            long end = Math.addExact(Math.addExact(base, segment.unsigned(0, Long.BYTES)), size);
            if (size > 0 && base == 0) {
                throw Bytes.damaged("it lists segments of data, but no header says where they start");
            }
            if (size > 0 && end > file.size()) {
                throw PteReader.truncated(file.size(), end);
            }
            segments.add(new Span(end - size, size));
        }
        for (Table data : program.tables(INLINE_DELEGATE_DATA)) {
            inlineDelegates.add(data.span(0));
        }
        Table constants = program.table(CONSTANT_SEGMENT);
        roomOfConstants = constants == null ? new ArrayList<>() : roomIn(constants);
        if (roomOfConstants.isEmpty()) {
            for (Table buffer : program.tables(CONSTANT_BUFFERS)) {
                roomOfConstants.add(buffer.span(0).length());
            }
        }
        for (Table mutables : program.tables(MUTABLE_SEGMENTS)) {
            roomOfMutables.add(roomIn(mutables));
        }
        Set<Long> named = new HashSet<>();
        for (Table data : program.tables(NAMED_DATA)) {
            keys.add(data.text(0));
            long segment = data.unsigned(1, Integer.BYTES);
            namedBytes = Math.addExact(namedBytes, named.add(segment) ? sizeOf(segment) : 0);
        }
    }

    private long sizeOf(long segment) {
        return Table.pick(segments, segment, "segment").length();
    }

    private List<Long> roomIn(Table parts) {
        List<Long> room = new ArrayList<>();
        for (long offset : parts.numbers(1, Long.BYTES)) {
            long size = sizeOf(parts.unsigned(0, Integer.BYTES));
            if (offset < 0 || offset > size) {
                throw Bytes.damaged("a tensor's data start outside their segment");
            }
            room.add(size - offset);
        }
        return room;
    }

    long roomOfConstant(long index) {
        return Table.pick(roomOfConstants, index, "constant");
    }

    long roomOfMutable(long segment, long index) {
        return Table.pick(Table.pick(roomOfMutables, segment, "segment of buffers"), index, "buffer");
    }

    /** What a BackendDelegateDataReference refers to. */
    Span ofDelegate(Table reference) {
        long location = reference.signed(0, 1);
        List<Span> among = Table.pick(List.of(inlineDelegates, segments), location, "kind of delegate data");
        return Table.pick(among, reference.unsigned(1, Integer.BYTES), "block of delegate data");
    }

    /** The sizes, by key, of the weights that a delegate names and that this file does not hold. */
    Map<String, Long> missingWeights(Span delegate) {
        return missingWeights.computeIfAbsent(delegate, span -> {
            Map<String, Long> named = new HashMap<>(NamedWeights.in(file, span));
            named.keySet().removeIf(keys::contains);
            return named;
        });
    }

    long namedBytes() {
        return namedBytes;
    }
}
