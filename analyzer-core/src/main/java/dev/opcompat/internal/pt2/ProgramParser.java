package dev.opcompat.internal.pt2;

import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.pt2.GraphParser.Scoped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads a graph entry: the schema's {@code ExportedProgram}. */
final class ProgramParser {
    private final JsonCursor json;
    private final Unknowns unknowns = new Unknowns();
    private final GraphParser graphs;
    private final SignatureParser signature;

    ProgramParser(JsonCursor json) {
        this.json = json;
        this.graphs = new GraphParser(json, unknowns);
        this.signature = new SignatureParser(json, unknowns, graphs.arguments());
    }

    Program program(String name, Map<String, Signature.Stored> storage) throws IOException {
        json.beginObject();
        Scoped graph = null;
        SchemaVersion schema = null;
        String torchVersion = null;
        while (json.nextField()) {
            switch (json.field()) {
                case "graph_module" -> graph = graphModule();
                case "range_constraints" -> graphs.types().readRanges();
                case "schema_version" -> schema = schemaVersion();
                case "torch_version" -> torchVersion = json.isNull() ? null : json.text();
                case "opset_version", "verifiers", "dialect", "guards_code" -> json.skip();
                default -> unknowns.skipField(json, "program");
            }
        }
        Scoped main = json.required(graph, "graph_module");
        SchemaVersion version = json.required(schema, "schema_version");
        List<String> notes = new ArrayList<>(version.notes());
        notes.addAll(unknowns.notes());
        Signature specs = signature.signature(storage);
        main.scope().requireDefined(specs);
        return new Program(
                name,
                main.graph(),
                specs,
                version.provenance(torchVersion, graphs.arguments().lateAdditions()),
                notes);
    }

    private Scoped graphModule() throws IOException {
        json.beginObject();
        Scoped graph = null;
        while (json.nextField()) {
            switch (json.field()) {
                case "graph" -> graph = graphs.graph();
                case "signature" -> signature.readSpecs();
                case "module_call_graph" -> signature.readModuleCalls();
                case "treespec_namedtuple_fields" -> signature.readNamedTuples();
                case "metadata" -> json.skip();
                default -> unknowns.skipField(json, "graph_module");
            }
        }
        return json.required(graph, "graph");
    }

    private SchemaVersion schemaVersion() throws IOException {
        json.beginObject();
        Long major = null;
        long minor = 0;
        while (json.nextField()) {
            switch (json.field()) {
                case "major" -> major = json.integer();
                case "minor" -> minor = json.integer();
                default -> unknowns.skipField(json, "schema_version");
            }
        }
        return new SchemaVersion(json.required(major, "major"), minor);
    }
}
