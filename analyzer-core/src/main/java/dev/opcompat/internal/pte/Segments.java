package dev.opcompat.internal.pte;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How large the file's blocks of data are. Each is checked to lie within the file, and none is read. */
final class Segments {
    // Fields of Program.
    private static final int CONSTANT_BUFFERS = 2;
    private static final int INLINE_DELEGATE_DATA = 3;
    private static final int SEGMENTS = 4;
    private static final int CONSTANT_SEGMENT = 5;
    private static final int MUTABLE_SEGMENTS = 6;
    private static final int NAMED_DATA = 7;

    private final List<Long> sizes = new ArrayList<>();
    private final List<Long> inlineDelegateSizes = new ArrayList<>();

    /** For each constant, the bytes from its start to the end of what holds it. */
    private final List<Long> roomOfConstants;

    private final List<List<Long>> roomOfMutables = new ArrayList<>();
    private long namedBytes;

    /** The base is where segments start; 0 if the file has no header to say so. */
    Segments(Table program, long base, long fileSize) {
        for (Table segment : program.tables(SEGMENTS)) {
            long size = segment.unsigned(1, Long.BYTES);
            long end = Math.addExact(Math.addExact(base, segment.unsigned(0, Long.BYTES)), size);
            if (size > 0 && base == 0) {
                throw Bytes.damaged("it lists segments of data, but no header says where they start");
            }
            if (size > 0 && end > fileSize) {
                throw PteReader.truncated(fileSize, end);
            }
            sizes.add(size);
        }
        for (Table data : program.tables(INLINE_DELEGATE_DATA)) {
            inlineDelegateSizes.add(data.byteCount(0));
        }
        Table constants = program.table(CONSTANT_SEGMENT);
        roomOfConstants = constants == null ? new ArrayList<>() : roomIn(constants);
        if (roomOfConstants.isEmpty()) {
            for (Table buffer : program.tables(CONSTANT_BUFFERS)) {
                roomOfConstants.add(buffer.byteCount(0));
            }
        }
        for (Table mutables : program.tables(MUTABLE_SEGMENTS)) {
            roomOfMutables.add(roomIn(mutables));
        }
        Set<Long> named = new HashSet<>();
        for (Table data : program.tables(NAMED_DATA)) {
            long segment = data.unsigned(1, Integer.BYTES);
            namedBytes = Math.addExact(namedBytes, named.add(segment) ? Table.pick(sizes, segment, "segment") : 0);
        }
    }

    private List<Long> roomIn(Table parts) {
        List<Long> room = new ArrayList<>();
        for (long offset : parts.numbers(1, Long.BYTES)) {
            long size = Table.pick(sizes, parts.unsigned(0, Integer.BYTES), "segment");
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

    /** The size of what a BackendDelegateDataReference refers to. */
    long sizeOfDelegate(Table reference) {
        long location = reference.signed(0, 1);
        List<Long> among = Table.pick(List.of(inlineDelegateSizes, sizes), location, "kind of delegate data");
        return Table.pick(among, reference.unsigned(1, Integer.BYTES), "block of delegate data");
    }

    long namedBytes() {
        return namedBytes;
    }
}
