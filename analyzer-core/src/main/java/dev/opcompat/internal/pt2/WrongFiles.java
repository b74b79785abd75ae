package dev.opcompat.internal.pt2;

import dev.opcompat.OpcompatException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;

/** Recognizes the files that people pass by mistake, and says what to do with each. */
final class WrongFiles {
    private static final int HEAD_BYTES = 64;
    private static final String EXPORT = "torch.export.save(torch.export.export(model, example_inputs), \"model.pt2\")";

    private WrongFiles() {}

    /** Refuses whatever does not start like a zip archive. */
    static void requireZip(Path file) throws IOException {
        if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
            throw new OpcompatException("this is not a regular file. Save the program to a file and pass that.");
        }
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        }
        if (head.isEmpty()) {
            throw new OpcompatException("the file is empty. Copy or export it again.");
        }
        // A safetensors file starts with a length, which can look like anything, PK included.
        if (head.startsWith("\0\0\0\0{", 4)) {
            throw new OpcompatException(weightsOnly("a safetensors file"));
        }
        if (!head.startsWith("PK") && !head.equals("P")) {
            throw new OpcompatException(describeHead(head));
        }
    }

    private static String describeHead(String head) {
        if (head.contains("version https://git-lfs")) {
            return "this is a Git LFS pointer, not the model itself. Run `git lfs pull` to fetch it.";
        }
        if (head.startsWith("ET", 4)) {
            return "this is an ExecuTorch program, which is lowered already. Pass the .pt2 that it was lowered from.";
        }
        if (head.startsWith("GGUF")) {
            return weightsOnly("a GGUF file");
        }
        if (head.length() > 2 && head.charAt(0) == 0x80 && head.charAt(1) <= 5) {
            return weightsOnly("a pickle or an old torch.save checkpoint");
        }
        // An ONNX model is a protocol buffer: field 1 is a small IR version, and another field's tag follows.
        if (head.length() > 2
                && head.charAt(0) == 0x08
                && "\022\032\042\050\062\072\102".indexOf(head.charAt(2)) >= 0) {
            return "this is an ONNX model, which is lowered already. Pass the .pt2 that it was converted from.";
        }
        if (head.startsWith("\037\213")) {
            return "this is a gzip file. Unpack it and pass the .pt2 inside.";
        }
        if (head.stripLeading().toLowerCase(Locale.ROOT).matches("(?s)<(!doctype html|html).*")) {
            return "this is a web page, probably saved by a failed download. Download the model again.";
        }
        return "this is not a .pt2 archive. Save the model with " + EXPORT + ".";
    }

    /** The refusal for a zip archive that holds no exported program. */
    static OpcompatException describeArchive(List<String> entries) {
        String reason;
        if (entries.stream().anyMatch(entry -> entry.contains("data/aotinductor/"))) {
            reason = "this is an AOTInductor package with compiled code only, and no graph."
                    + " Save the program that it was compiled from with torch.export.save.";
        } else if (has(entries, "/constants.pkl") || has(entries, "/bytecode.pkl")) {
            reason = notExported("a TorchScript file") + " Export the original model with " + EXPORT + ".";
        } else if (has(entries, "/data.pkl")) {
            reason = weightsOnly("a torch.save checkpoint");
        } else if (has(entries, ".pt2")) {
            reason = "this is a zip archive with a .pt2 inside. Unpack it and pass that file.";
        } else {
            reason = "this zip archive holds no exported program. Save the model with " + EXPORT + ".";
        }
        return new OpcompatException(reason);
    }

    private static boolean has(List<String> entries, String ending) {
        return entries.stream().anyMatch(entry -> entry.endsWith(ending));
    }

    private static String notExported(String what) {
        return "this is " + what + ", not an exported program.";
    }

    private static String weightsOnly(String what) {
        return "this is " + what + ", which holds no exported graph. Load it into the model, then run " + EXPORT + ".";
    }
}
