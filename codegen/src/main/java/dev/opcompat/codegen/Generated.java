package dev.opcompat.codegen;

import dev.opcompat.internal.io.OutputRule;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a generator made of valid input. Nothing is on disk until {@link #writeTo} is called.
 *
 * @param files the text of each file, by its name, sorted
 * @param warnings what is doubtful about the input, in sentences for the user
 * @param summary what the generator found out on the way
 * @param inputs the files that it read, which {@link #writeTo} never replaces
 */
public record Generated<S extends Summary>(
        Map<String, String> files, List<String> warnings, S summary, List<Path> inputs) {
    public Generated {
        files = Collections.unmodifiableMap(new TreeMap<>(files));
        warnings = List.copyOf(warnings);
        inputs = List.copyOf(inputs);
    }

    /** With no inputs to protect. */
    public Generated(Map<String, String> files, List<String> warnings, S summary) {
        this(files, warnings, summary, List.of());
    }

    /**
     * Writes all files into a folder, or none. One whose content is unchanged keeps its time stamp.
     *
     * @return the files that changed
     * @throws dev.opcompat.OpcompatException if one cannot be written, or would replace an input or lead out of the folder
     */
    public List<Path> writeTo(Path folder) {
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        files.forEach((name, text) -> contents.put(folder.resolve(name), text.getBytes(StandardCharsets.UTF_8)));
        return new OutputRule(inputs).writeIn(folder, contents, OutputRule.Objection.NONE);
    }
}
