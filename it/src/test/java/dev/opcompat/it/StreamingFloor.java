package dev.opcompat.it;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The least that any JVM tool must do with a program: stream its graph and count the operators. */
final class StreamingFloor {
    private StreamingFloor() {}

    public static void main(String[] args) throws IOException {
        Map<String, Integer> calls = new HashMap<>();
        try (ZipFile archive = new ZipFile(args[0])) {
            for (ZipEntry entry : Collections.list(archive.entries())) {
                if (entry.getName().contains("/models/")) {
                    try (JsonParser json = new JsonFactory().createParser(archive.getInputStream(entry))) {
                        count(json, calls);
                    }
                }
            }
        }
        System.out.println(calls);
    }

    private static void count(JsonParser json, Map<String, Integer> calls) throws IOException {
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
            if (token == JsonToken.VALUE_STRING && "target".equals(json.currentName())) {
                calls.put(json.getText(), calls.getOrDefault(json.getText(), 0) + 1);
            }
        }
    }
}
