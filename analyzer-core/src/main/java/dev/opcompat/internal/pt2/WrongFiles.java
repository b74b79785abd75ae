package dev.opcompat.internal.pt2;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** Recognizes the files that people pass by mistake, and says what to do with each. */
final class WrongFiles {

    private static final String EXPORT = "torch.export.save(torch.export.export(model, example_inputs), \"model.pt2\")";

    private WrongFiles() {}

    /** Refuses whatever does not start like a zip archive. */
    static void requireZip(Path file) throws IOException {
        if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
            throw new OpcompatException("this is not a regular file. Save the program to a file and pass that.");
        }
        FileKind kind = FileKind.of(FileKind.head(file));
        if (kind != FileKind.ZIP) {
            throw new OpcompatException(describe(kind));
        }
    }

    private static String describe(FileKind kind) {
        return switch (kind) {
            case EMPTY -> "the file is empty. Copy or export it again.";
            case SAFETENSORS -> weightsOnly("a safetensors file");
            case GGUF -> weightsOnly("a GGUF file");
            case PICKLE -> weightsOnly("a pickle or an old torch.save checkpoint");
            case EXECUTORCH ->
                "this is an ExecuTorch program, which is lowered already. Pass the .pt2 that it was lowered from.";
            case ONNX -> "this is an ONNX model, which is lowered already. Pass the .pt2 that it was converted from.";
            case GIT_LFS_POINTER -> "this is a Git LFS pointer, not the model itself. Run `git lfs pull` to fetch it.";
            case GZIP -> "this is a gzip file. Unpack it and pass the model inside.";
            case WEB_PAGE -> "this is a web page, probably saved by a failed download. Download the model again.";
            default -> "this is not a .pt2 archive. Save the model with " + EXPORT + ".";
        };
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
