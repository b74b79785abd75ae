package dev.opcompat.internal.onnx;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileKind;
import dev.opcompat.internal.io.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads an {@code .onnx} file in time and memory that depend on its graph, and not on its weights. */
public final class OnnxReader {

    private static final String AGAIN = " Copy or export it again.";

    private OnnxReader() {}

    /**
     * Reads a file, but not the files of its external data.
     *
     * @throws OpcompatException saying what is wrong and what to do; the caller adds the file's name
     */
    public static OnnxModel read(Path file) {
        try (InputStream stream = Files.newInputStream(file)) {
            long size = Files.size(file);
            if (size > Integer.MAX_VALUE) {
                throw new OpcompatException("it is over the limit of 2 GiB for an .onnx file, which no runtime loads."
                        + " Save the model with its weights as external data.");
            }
            return parse(new Wire(stream, (int) size), FileKind.head(file));
        } catch (IOException e) {
            throw IoErrors.cannotRead(e);
        }
    }

    private static OnnxModel parse(Wire wire, String head) throws IOException {
        try {
            return new ModelParser(wire).model();
        } catch (InvalidProtocolBufferException | ArithmeticException e) {
            if (head.startsWith("ORTM", 4)) {
                throw new OpcompatException(
                        "this is a model in ONNX Runtime's own .ort format. Pass the .onnx that it was converted from.",
                        e);
            } else if (!head.startsWith("\b")) {
                throw new OpcompatException("this is not an ONNX model. Save one with torch.onnx.export.", e);
            }
            String state = wire.isOutermost() ? "truncated: it ends before the model does." : "damaged.";
            throw new OpcompatException("this .onnx file is " + state + AGAIN, e);
        }
    }
}
