package dev.opcompat.internal.pte;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.internal.io.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One FlatBuffers table. A field that is absent reads as zero or as empty, and every offset is checked. */
final class Table {
    private static final int OFFSET = 4;
    private static final int SLOT = 2;
    private static final int SLOTS_BEFORE_FIELDS = 2;

    private final Bytes bytes;
    private final long start;
    private final long slots;
    private final long slotCount;

    /** The table that the offset at this place points to. */
    Table(Bytes bytes, long offsetAt) {
        this.bytes = bytes;
        this.start = offsetAt + bytes.unsigned(offsetAt, OFFSET);
        this.slots = start - bytes.signed(start, OFFSET);
        this.slotCount = bytes.unsigned(slots, SLOT) / SLOT;
        if (start == offsetAt || slotCount < SLOTS_BEFORE_FIELDS) {
            throw Bytes.damaged("a table has no list of fields");
        }
        bytes.require(slots, slotCount * SLOT);
    }

    long signed(int field, int width) {
        long at = placeOf(field);
        return at < 0 ? 0 : bytes.signed(at, width);
    }

    /** For an offset, a size or a count. */
    long unsigned(int field, int width) {
        long at = placeOf(field);
        long value = at < 0 ? 0 : bytes.unsigned(at, width);
        if (value < 0) {
            throw Bytes.damaged("an offset or a length is too large for any file");
        }
        return value;
    }

    @Nullable
    Table table(int field) {
        long at = placeOf(field);
        return at < 0 ? null : new Table(bytes, at);
    }

    Table required(int field, String what) {
        Table table = table(field);
        if (table == null) {
            throw Bytes.damaged(what + " is missing");
        }
        return table;
    }

    List<Table> tables(int field) {
        List<Table> tables = new ArrayList<>();
        Vector vector = list(field, OFFSET);
        for (long i = 0; i < vector.length(); i++) {
            tables.add(new Table(bytes, vector.first() + i * OFFSET));
        }
        return tables;
    }

    /** A vector of signed numbers, each of this many bytes. */
    List<Long> numbers(int field, int width) {
        List<Long> numbers = new ArrayList<>();
        Vector vector = list(field, width);
        for (long i = 0; i < vector.length(); i++) {
            numbers.add(bytes.signed(vector.first() + i * width, width));
        }
        return numbers;
    }

    String text(int field) {
        Vector vector = vector(field, 1);
        Limits.require(vector.length(), Limits.STRING_LENGTH, "characters in a string");
        return new String(bytes.copy(vector.first(), (int) vector.length()), UTF_8);
    }

    /** Where a vector of bytes lies, none of which is read. */
    Span span(int field) {
        Vector vector = vector(field, 1);
        return new Span(vector.first(), vector.length());
    }

    private record Vector(long first, long length) {}

    private Vector list(int field, int width) {
        Vector vector = vector(field, width);
        Limits.require(vector.length(), Limits.PTE_LIST_LENGTH, "items in a list");
        return vector;
    }

    private Vector vector(int field, int width) {
        long at = placeOf(field);
        if (at < 0) {
            return new Vector(0, 0);
        }
        long vector = at + bytes.unsigned(at, OFFSET);
        long length = bytes.unsigned(vector, OFFSET);
        bytes.require(vector + OFFSET, length * width);
        return new Vector(vector + OFFSET, length);
    }

    private long placeOf(int field) {
        int slot = SLOTS_BEFORE_FIELDS + field;
        long offset = slot < slotCount ? bytes.unsigned(slots + (long) slot * SLOT, SLOT) : 0;
        return offset == 0 ? -1 : start + offset;
    }

    /** The element at an index that the file gave. */
    static <T> T pick(List<T> list, long index, String what) {
        if (index < 0 || index >= list.size()) {
            throw Bytes.damaged("it refers to " + what + " " + index + ", and has " + list.size());
        }
        return list.get((int) index);
    }
}
