package dev.opcompat.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fuzz targets on a fixed series of damaged inputs, quickly enough for every build. */
class DamagedInputTest {
    private static final int ROUNDS = 200;

    @ParameterizedTest
    @EnumSource
    void isTakenOrRefusedAndNeverACrash(Target target, @TempDir Path folder) throws IOException {
        Driver driver = new Driver(folder);
        List<byte[]> seeds = target.seeds();
        Random random = new Random(1);
        int taken = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] input = damaged(seeds.get(random.nextInt(seeds.size())), random);
            try {
                taken += target.takes(input, driver) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(
                        "On this, in Base64: " + Base64.getEncoder().encodeToString(input), e);
            }
        }
        assertThat(taken).as("inputs that got past the parser").isBetween(ROUNDS / 20, ROUNDS - ROUNDS / 20);
    }

    /** Overwrites a few bytes with random ones, or with others of the same input, which often still parse. */
    private static byte[] damaged(byte[] sound, Random random) {
        byte[] input = sound.clone();
        int at = random.nextInt(input.length);
        if (random.nextBoolean()) {
            input[at] = (byte) random.nextInt();
        } else {
            int from = random.nextInt(input.length);
            System.arraycopy(
                    sound, from, input, at, Math.min(1 + random.nextInt(4), input.length - Math.max(from, at)));
        }
        return input;
    }
}
