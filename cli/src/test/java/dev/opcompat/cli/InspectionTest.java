package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.site.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class InspectionTest {
    private static final List<String> WORDS = List.of(
            "a.pt2", "@b c", "\"d\"", "e,f", "", "-", "--", "-h", "nul\0", "inspect", "--backend", "--format", "Json");
    private static final int MOST_WORDS = 5;

    @Test
    void readsTheUsualSpelling() {
        assertThat(Inspection.ofPlain("inspect", "a.pt2", "--backend", "onnx", "--format", "json", "b"))
                .isEqualTo(new Inspection(List.of(Path.of("a.pt2"), Path.of("b")), List.of("onnx"), Format.JSON));
    }

    @Test
    void whateverItReadsPicocliReadsAlike() {
        InspectCommand command = new InspectCommand();
        CommandLine picocli = new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);

        assertThat(compareAll(new ArrayList<>(List.of("inspect")), picocli)).isGreaterThan(1000);
    }

    /** Tries the arguments and every longer list that starts with them, and counts those that were plain. */
    private static int compareAll(List<String> args, CommandLine picocli) {
        int compared = 0;
        Inspection plain = Inspection.ofPlain(args.toArray(String[]::new));
        if (plain != null) {
            picocli.parseArgs(args.subList(1, args.size()).toArray(String[]::new));
            assertThat(plain)
                    .as("%s", args)
                    .isEqualTo(picocli.<InspectCommand>getCommand().inspection());
            compared++;
        }
        for (String word : args.size() > MOST_WORDS ? List.<String>of() : WORDS) {
            args.add(word);
            compared += compareAll(args, picocli);
            args.remove(args.size() - 1);
        }
        return compared;
    }
}
