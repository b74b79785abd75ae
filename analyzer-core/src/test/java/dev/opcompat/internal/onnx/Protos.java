package dev.opcompat.internal.onnx;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;

/** Writes ONNX's messages field by field, for files that the {@code onnx} package would not write. */
final class Protos {
    private Protos() {}

    /** Field numbers, each followed by its number, text or message. */
    static ByteString message(Object... fields) {
        ByteString bytes = ByteString.EMPTY;
        for (int at = 0; at < fields.length; at += 2) {
            Field.Builder field = Field.newBuilder();
            if (fields[at + 1] instanceof Number number) {
                field.addVarint(number.longValue());
            } else {
                field.addLengthDelimited(
                        fields[at + 1] instanceof ByteString inner
                                ? inner
                                : ByteString.copyFromUtf8((String) fields[at + 1]));
            }
            bytes = bytes.concat(UnknownFieldSet.newBuilder()
                    .addField((Integer) fields[at], field.build())
                    .build()
                    .toByteString());
        }
        return bytes;
    }

    static ByteString model(ByteString graph) {
        return message(1, 8, 7, graph, 8, message(2, 17));
    }

    /** A float32 tensor of one dimension. */
    static ByteString value(String name, String size) {
        return message(1, name, 2, message(1, message(1, 1, 2, message(1, message(2, size)))));
    }
}
