package dev.opcompat.internal.pte;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.opcompat.Opcompat;
import dev.opcompat.report.ExecutionPlan;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.ValueSpec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PteReaderTest {
    private static final Path FOLDER = Path.of("src/test/resources/executorch");
    private static final Opcompat OPCOMPAT = Opcompat.create().withBackends(List.of("executorch"));

    @TempDir
    Path folder;

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".pte"))
                    .sorted()
                    .toList();
        }
    }

    private static Path file(String name) {
        return FOLDER.resolve("1.6/" + name + ".pte");
    }

    private Report inspect(byte[] content) throws IOException {
        return OPCOMPAT.inspect(List.of(Files.write(folder.resolve("model.pte"), content)));
    }

    private String refusal(byte[] content) throws IOException {
        Report report = inspect(content);
        assertThat(report.programs()).isEmpty();
        return report.problems().get(0).reason();
    }

    @ParameterizedTest
    @MethodSource("files")
    void agreesWithExecuTorchsOwnReader(Path file) throws IOException {
        JsonNode real = new ObjectMapper()
                .readTree(
                        Path.of(file.toString().replace(".pte", ".facts.json")).toFile());
        List<Method> methods = PteReader.read(file);

        assertThat(methods).map(Method::name).containsExactlyElementsOf(real::fieldNames);
        for (Method method : methods) {
            JsonNode facts = real.get(method.name());
            assertThat(tensors(method.inputs())).isEqualTo(texts(facts.get("inputs")));
            assertThat(tensors(method.outputs())).isEqualTo(texts(facts.get("outputs")));
            assertThat(method.kernelCalls()).map(Method.KernelCall::kernel).isEqualTo(texts(facts.get("kernels")));
            assertThat(method.delegates())
                    .map(delegate -> delegate.backend() + " " + delegate.bytes())
                    .isEqualTo(texts(facts.get("delegates")));
        }
        for (ProgramReport program : OPCOMPAT.inspect(List.of(file)).programs()) {
            JsonNode facts = real.get(program.plan().method());
            assertThat(program.plan().constantBytes())
                    .isEqualTo(facts.get("constantBytes").asLong());
            assertThat(program.plan().plannedBytes())
                    .isEqualTo(facts.get("plannedBytes").asLong());
        }
    }

    private static List<String> tensors(List<Value> values) {
        return values.stream()
                .filter(Value.Tensor.class::isInstance)
                .map(Value.Tensor.class::cast)
                .map(tensor -> tensor.type().name() + tensor.sizes())
                .toList();
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    @Test
    void tellsHowValuesNestAndHowLargeTheyMayBe() {
        ProgramReport program =
                OPCOMPAT.inspect(List.of(file("portable"))).programs().get(0);

        assertThat(program.name()).isEqualTo("portable.pte");
        assertThat(program.signature().outputStructure()).isEqualTo("{'scores': output0, 'best': output1}");
        assertThat(program.signature().outputs())
                .map(ValueSpec::summary)
                .containsExactly("float32[up to 8, up to 24]", "int64[up to 8]");
    }

    @Test
    void methodsThatOnlyReturnConstantsAreNoPrograms() {
        List<ProgramReport> programs =
                OPCOMPAT.inspect(List.of(file("methods"))).programs();

        assertThat(programs).map(ProgramReport::name).containsExactly("methods.pte:choose", "methods.pte:count");
        assertThat(programs.get(1).plan().constantMethods())
                .isEqualTo(Map.of("language", "'en'", "sample_rate", "16000"));
        assertThat(programs.get(1).weights().buffers().elements()).isEqualTo(Map.of("float32", 4L));
    }

    @Test
    void countsWeightsWhereverTheyAre() {
        long bytes = (2 * 2 * 3 * 3 + 2 + 4 * 3 + 3) * Float.BYTES;
        ProgramReport external =
                OPCOMPAT.inspect(List.of(file("external"))).programs().get(0);
        ExecutionPlan delegated =
                OPCOMPAT.inspect(List.of(file("delegated"))).programs().get(0).plan();

        long unreadBuffers = (4 + 2 + 2 + 3) * Float.BYTES + (1 + 3) * Long.BYTES + 3 * 6;
        assertThat(external.plan().externalBytes()).isEqualTo(bytes + unreadBuffers);
        assertThat(external.notes()).singleElement().asString().contains(".ptd");
        assertThat(delegated.delegateBytes() - delegated.delegates().get(0).bytes())
                .isEqualTo(bytes);
    }

    @Test
    void findsTheWeightsThatADelegateNamesAndTheFileLacks() {
        long convolution = (2 * 2 * 3 * 3 + 2) * Float.BYTES;
        long linear = (4 * 3 + 3) * Float.BYTES;
        ProgramReport whole =
                OPCOMPAT.inspect(List.of(file("delegated"))).programs().get(0);
        ProgramReport split =
                OPCOMPAT.inspect(List.of(file("delegated_external"))).programs().get(0);

        assertThat(whole.plan().externalBytes()).isZero();
        assertThat(whole.notes()).isEmpty();
        assertThat(split.plan().externalBytes()).isEqualTo(linear);
        assertThat(split.plan().delegateBytes()
                        - split.plan().delegates().get(0).bytes())
                .isEqualTo(convolution);
        assertThat(split.weights().totalBytes()).isEqualTo(whole.weights().totalBytes());
        assertThat(split.notes()).singleElement().asString().startsWith("It needs a .ptd file");
    }

    @Test
    void isKnownByItsContentAndFoundBesideItsProgram() throws IOException {
        Path renamed = Files.copy(file("portable"), folder.resolve("model.bin"));
        Files.copy(file("portable"), folder.resolve("net.pte"));
        Files.copy(FOLDER.resolve("classifier.pt2"), folder.resolve("net.pt2"));

        assertThat(OPCOMPAT.inspect(List.of(renamed, folder)).programs())
                .map(program -> program.name() + " " + program.provenance().format())
                .containsExactly("model pte", "net pt2", "net.pte pte");
    }

    @ParameterizedTest
    @CsvSource({
        "ET11, 'schema version ET11, and this release reads ET12. Export it with a newer'",
        "ET13, Update opcompat",
        "FT01, .ptd file",
        "BP08, bundled program",
        "what, not an ExecuTorch program"
    })
    void refusesOtherSchemas(String identifier, String words) throws IOException {
        byte[] content = Files.readAllBytes(file("portable"));
        System.arraycopy(identifier.getBytes(US_ASCII), 0, content, 4, 4);

        assertThat(refusal(content)).contains(words);
    }

    @ParameterizedTest
    @CsvSource({"portable", "delegated"})
    void refusesEveryTruncation(String name) throws IOException {
        byte[] content = Files.readAllBytes(file(name));
        for (int length = content.length - 1; length >= 8; length -= length < 80 ? 1 : 61) {
            assertThat(refusal(Arrays.copyOf(content, length))).containsAnyOf("truncated", "cut short");
        }
    }

    @Test
    void refusesSizesInTheHeaderThatNoFileHas() throws IOException {
        for (int field : List.of(16, 24)) {
            for (long size : List.of(-1L, Long.MAX_VALUE, Long.MIN_VALUE, 9L)) {
                ByteBuffer content =
                        ByteBuffer.wrap(Files.readAllBytes(file("portable"))).order(ByteOrder.LITTLE_ENDIAN);

                assertThat(refusal(content.putLong(field, size).array())).containsAnyOf("damaged", "truncated");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"methods", "delegated", "no_kernel"})
    void damageGivesAReportOrARefusalAndNeverACrash(String name) throws IOException {
        byte[] sound = Files.readAllBytes(file(name));
        int[] extremes = {0, 1, -1, -4, Integer.MAX_VALUE, Integer.MIN_VALUE, sound.length};
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 400; round++) {
            ByteBuffer content = ByteBuffer.wrap(sound.clone()).order(ByteOrder.LITTLE_ENDIAN);
            content.putInt(random.nextInt(sound.length / 4) * 4, extremes[random.nextInt(extremes.length)]);
            content.put(random.nextInt(sound.length), (byte) random.nextInt());

            Report report = inspect(content.array());

            assertThat(report.programs().isEmpty())
                    .isNotEqualTo(report.problems().isEmpty());
            refused += report.problems().size();
        }
        assertThat(refused).isGreaterThan(40);
    }

    @Test
    void refusesATensorOfTooManyDimensions() throws IOException {
        byte[] content = Files.readAllBytes(file("portable"));
        int sizesOfScores = new String(content, US_ASCII).indexOf("\2\0\0\0\10\0\0\0\30\0\0\0");
        ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).putInt(sizesOfScores, 256);

        assertThat(refusal(content)).contains("limit of 255 dimensions");
    }

    @Test
    void refusesTablesThatAllShareOneLongList() throws IOException {
        int count = 30_000;
        ByteBuffer content = ByteBuffer.allocate(100 + 12 * count).order(ByteOrder.LITTLE_ENDIAN);
        content.putInt(28).put("ET12".getBytes(US_ASCII));
        // The program has segments (field 4) and lists of offsets into them (field 6).
        content.putShort(8, (short) 18)
                .putShort(20, (short) 4)
                .putShort(24, (short) 8)
                .position(28);
        content.putInt(20).putInt(8).putInt(20);
        content.putInt(1).putInt(8).putShort((short) 4).putShort((short) 4).putInt(4);
        content.putInt(count);
        int shared = content.position() + 4 * count + 8;
        for (int i = 0; i < count; i++) {
            content.putInt(shared - content.position());
        }
        content.putShort((short) 8).putShort((short) 8).putShort((short) 0).putShort((short) 4);
        content.putInt(8).putInt(4).putInt(count);

        assertThat(refusal(content.array())).contains("over and over");
    }
}
