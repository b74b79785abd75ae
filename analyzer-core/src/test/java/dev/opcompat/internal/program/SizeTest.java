package dev.opcompat.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeTest {
    private static final Map<String, Range> RANGES =
            Map.of("s0", new Range(2L, 64L), "s1", new Range(0L, Long.MAX_VALUE - 1), "2*s2", new Range(4L, 10L));

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            Add(Mul(Integer(4), Symbol('s0', positive=True, integer=True)), Integer(1)); 4*s0 + 1; 9; 257
            Add(Symbol('s0'), Integer(-1)); s0 - 1; 1; 63
            Add(Integer(70), Mul(Integer(-1), Symbol('s0'))); 70 - s0; 6; 68
            Mul(Integer(3), FloorDiv(Add(Symbol('s0'), Integer(1)), Integer(2))); 3*((s0 + 1)//2); 3; 96
            Pow(Symbol('s0'), Integer(2)); s0**2; 4; 4096
            Max(Integer(1), Symbol('s1')); max(1, s1); 1;
            Mod(Symbol('s1'), Integer(8)); s1 % 8; 0; 7
            TruncToInt(Mul(Float('1.5', precision=53), ToFloat(Symbol('s0')))); TruncToInt(1.5*ToFloat(s0)); 3; 96
            Mul(Integer(2), Symbol('s2')); 2*s2; 4; 10
            ((s0 - 1)//2) + 1; (s0 - 1)//2 + 1; 1; 32
            s0*s1; s0*s1; 0;
            Novel(Symbol('s0')); Novel(s0); ;
            s0 ?? 1; s0 ?? 1; ;
            """)
    void printsAlgebraWithItsRange(String saved, String text, Long min, Long max) {
        Size size = new Size.Symbolic(saved, null, RANGES);

        assertThat(size).hasToString(text);
        assertThat(size.range()).isEqualTo(new Range(min, max));
    }

    @Test
    void deepNestingIsShownAsItIsRatherThanOverflowingTheStack() {
        for (String deep : List.of("(".repeat(50_000), "-".repeat(50_000) + "1", "s0" + "+s0".repeat(50_000))) {
            assertThat(new Size.Symbolic(deep, null, RANGES)).hasToString(deep);
        }
    }

    @Property(seed = "1", tries = 500)
    void printingKeepsTheValueAndTheRangeHoldsIt(@ForAll long seed) {
        Random random = new Random(seed);
        long s0 = 2 + random.nextInt(63);
        Sample sample = sample(random, 3, s0);
        Size size = new Size.Symbolic(sample.srepr(), null, RANGES);

        Size reread = new Size.Symbolic(size.toString().replace("s0", Long.toString(s0)), null, Map.of());
        assertThat(reread.range()).as("%s", size).isEqualTo(new Range(sample.value(), sample.value()));
        assertThat(sample.value()).isBetween(size.range().min(), size.range().max());
    }

    private record Sample(String srepr, long value) {}

    private static Sample sample(Random random, int depth, long s0) {
        if (depth == 0) {
            long number = random.nextInt(9) - 4;
            return random.nextBoolean()
                    ? new Sample("Symbol('s0')", s0)
                    : new Sample("Integer(" + number + ")", number);
        }
        Sample a = sample(random, random.nextInt(depth), s0);
        Sample b = sample(random, depth - 1, s0);
        return switch (random.nextInt(3)) {
            case 0 -> new Sample("Add(" + a.srepr() + ", " + b.srepr() + ")", a.value() + b.value());
            case 1 -> new Sample("Mul(" + a.srepr() + ", " + b.srepr() + ")", a.value() * b.value());
            default -> new Sample("FloorDiv(" + b.srepr() + ", Integer(3))", Math.floorDiv(b.value(), 3));
        };
    }
}
