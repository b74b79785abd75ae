package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Every command prints and writes the same bytes in any locale, with spaces and non-ASCII letters in its paths. */
@EnabledOnOs(OS.LINUX)
class LocalesIT {
    private static final String EVERY_COMMAND = """
            mkdir -p 'models/Işık ağı' 'ä ö' && cp "$EXAMPLES/baseline/keyword_spotter.pt2" 'ä ö/İlk ses.pt2'
            cp "$EXAMPLES/main/models/keyword_spotter.pt2" 'models/Işık ağı/İlk ses.pt2'
            cp "$EXAMPLES/main/assets/keyword_spotter.pte" 'models/größe.pte'
            echo 'Çok *iyi*' >'models/Işık ağı/İlk ses.md'
            cp "$GENERATORS/backend/backend.yaml" 'ä ö/arka uç.yaml'
            cp "$GENERATORS/models/detector.yaml" 'ä ö/görü.yaml' && echo 'ä ö/görü.yaml' >list
            echo 'extends: ä ö/üst.yaml' >ours.yaml && echo 'extends: ONNX' >'ä ö/üst.yaml'
            echo 'aten.index.Tensor' >'ä ö/küme.txt'
            try() { opcompat "$@" >>log 2>&1; echo "$1 $?"; }

            try inspect models --backend ours.yaml --backend executorch --format JSON
            try snapshot models --output snapshots --backend onnx
            try report models --output pages --baseline snapshots --backend onnx
            try oplist @list --output-dir oplist --format JSON
            try diff 'ä ö/İlk ses.pt2' 'models/Işık ağı/İlk ses.pt2' --backend onnx
            try check models --backend onnx --fail-on INFO --max-bytes 1.5KIB --format GITHUB --sarif 'ä ö/ş.sarif'
            try dry-run 'models/Işık ağı' --format MARKDOWN
            try coverage --backend onnx --opset 'ä ö/küme.txt'
            try backends --backend 'ä ö/üst.yaml'
            try explain aten.index.Tensor --backend onnx
            try stubs --source-yaml 'ä ö/arka uç.yaml' --output-dir 'çıktı \\n'
            cd 'ä ö' && try inspect . --backend onnx
            """;

    @Test
    void changeNoResult(@TempDir Path folder) throws Exception {
        Shell shell = new Shell(folder);
        String exitCodes = "inspect 0, snapshot 0, report 0, oplist 0, diff 0, check 1, dry-run 0, coverage 0,"
                + " backends 0, explain 0, stubs 0, inspect 0, ";

        for (String setting : new String[] {"en US C.UTF-8", "tr TR C", "de DE C.UTF-8"}) {
            Shell.Result result = shell.run("set -- " + setting + "; mkdir $1; cd $1; export LANG=$3\n"
                    + "OPTIONS=\"-Duser.language=$1 -Duser.country=$2\"\n" + EVERY_COMMAND);
            assertThat(result.output().replace("\n", ", ")).as(setting).isEqualTo(exitCodes);
        }

        assertThat(shell.run("diff -r en tr; diff -r en de").output()).isEmpty();
        assertThat(shell.run("cat tr/log tr/pages/programs/*.md; ls tr/snapshots/*")
                        .output())
                .contains("\"Işık ağı/İlk ses\"", "Çok *iyi*", "İlk ses.opcompat.yaml", "ä ö/görü.yaml")
                .doesNotContain("\uFFFD");
    }
}
