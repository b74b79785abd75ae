package dev.opcompat.codegen.oplist;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Entry;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Finds the MD5 hashes of the model files for which an operator list was made. */
final class ModelHashes {
    private ModelHashes() {}

    /** The tracer's format has them under {@code model}; the other, as JSON in the first item of its debug info. */
    static List<String> of(Fields file, Problems warnings) {
        List<Scalar> hashes = new ArrayList<>(file.mapping("model").textOrTexts("md5_hash"));
        List<YamlNode> notes = file.list("debug_info");
        if (!notes.isEmpty()
                && notes.get(0) instanceof Scalar first
                && first.text().stripLeading().startsWith("{")) {
            try {
                hashes.addAll(inJson(first.text()));
            } catch (OpcompatException e) {
                warnings.add(
                        first.location(),
                        "the first item of 'debug_info' is not JSON of the form"
                                + " {\"asset_info\": {NAME: {\"md5_hash\": [...]}}, \"is_new_style_rule\": true},"
                                + " so no model hash is registered from it.");
            }
        }
        return hashes.stream().map(Scalar::text).toList();
    }

    // JSON is YAML, so its values are checked as the rest of the file's are.
    private static List<Scalar> inJson(String json) {
        Problems problems = new Problems();
        Fields rule = Fields.of(Yaml.parse(json, "debug_info"), "the rule", problems);
        List<Scalar> hashes = new ArrayList<>();
        if (rule.flag("is_new_style_rule", false)) {
            Fields assets = rule.mapping("asset_info");
            for (Entry asset : assets.entries()) {
                hashes.addAll(assets.mapping(asset.key().text()).textOrTexts("md5_hash"));
            }
        }
        problems.throwIfAny();
        return hashes;
    }
}
