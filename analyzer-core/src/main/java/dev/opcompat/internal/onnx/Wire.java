package dev.opcompat.internal.onnx;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.opcompat.internal.io.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Walks the fields of a protocol buffer. What is not asked for is skipped by seeking, where generated classes would load
 * every weight.
 */
final class Wire {
    private static final int BUFFER_BYTES = 1 << 14;

    private final CodedInputStream in;
    private final Map<String, String> texts = new HashMap<>();
    private int depth;
    private int tag;
    private boolean isUnread;

    Wire(InputStream stream, int length) throws InvalidProtocolBufferException {
        in = CodedInputStream.newInstance(stream, BUFFER_BYTES);
        // A seek past the end of a file succeeds, so only this limit finds a file that is cut off within a weight.
        in.pushLimit(length);
    }

    /** Whether the field at hand is one of the outermost message's own. */
    boolean isOutermost() {
        return depth == 0;
    }

    /** Goes on to the next field of the message at hand; false at its end. */
    boolean next() throws IOException {
        if (isUnread && !in.skipField(tag)) {
            throw new InvalidProtocolBufferException("A group ends that never began");
        }
        tag = in.readTag();
        isUnread = tag != 0;
        return isUnread;
    }

    int field() {
        return WireFormat.getTagFieldNumber(tag);
    }

    /** Goes into the message that the field holds. Pass the result to {@link #leave} once {@link #next} is false. */
    int enter() throws IOException {
        int outer = in.pushLimit(length());
        Limits.require(++depth, Limits.ONNX_DEPTH, "levels of nesting");
        return outer;
    }

    void leave(int outer) {
        in.popLimit(outer);
        depth--;
    }

    long number() throws IOException {
        take(WireFormat.WIRETYPE_VARINT);
        return in.readInt64();
    }

    /** The product of a repeated number's items in this field, which holds one of them or a packed run. */
    long product() throws IOException {
        if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_VARINT) {
            return size(number());
        }
        int outer = enter();
        long product = 1;
        while (!in.isAtEnd()) {
            product = Math.multiplyExact(product, size(in.readInt64()));
        }
        leave(outer);
        return product;
    }

    /** Equal texts share one object, as each name stands at least twice and stack traces far more often. */
    String text() throws IOException {
        String text = textUpTo(Limits.STRING_LENGTH);
        if (text == null) {
            throw Limits.exceeded(Limits.STRING_LENGTH, "characters in a string");
        }
        return text;
    }

    /** Null if it is longer. */
    @Nullable
    String textUpTo(int most) throws IOException {
        int length = length();
        if (length > most) {
            in.skipRawBytes(length);
            return null;
        }
        String text = new String(in.readRawBytes(length), StandardCharsets.UTF_8);
        String known = texts.putIfAbsent(text, text);
        return known == null ? text : known;
    }

    /** Skips a field of bytes, and says how many it has. */
    int skipBytes() throws IOException {
        int length = length();
        in.skipRawBytes(length);
        return length;
    }

    private int length() throws IOException {
        take(WireFormat.WIRETYPE_LENGTH_DELIMITED);
        long length = in.readRawVarint64();
        if (length < 0 || length > in.getBytesUntilLimit()) {
            throw new InvalidProtocolBufferException("A field is longer than what holds it");
        }
        return (int) length;
    }

    private void take(int wireType) throws InvalidProtocolBufferException {
        if (WireFormat.getTagWireType(tag) != wireType) {
            throw new InvalidProtocolBufferException("A field has the wrong type");
        }
        isUnread = false;
    }

    private static long size(long size) throws InvalidProtocolBufferException {
        if (size < 0) {
            throw new InvalidProtocolBufferException("A tensor has a negative size");
        }
        return size;
    }
}
