package dev.opcompat.site.internal.content;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.report.Segment.Bytes;
import java.util.Arrays;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SharesTest {
    @Property(seed = "20260213", tries = 200)
    void printedSharesAddUpToTheWhole(
            @ForAll @IntRange(min = 1, max = 3000) int converted,
            @ForAll @IntRange(max = 3000) int lowered,
            @ForAll @IntRange(max = 3000) int fallback) {
        int[] shares = CoverageContent.apportion(new int[] {converted, 0, lowered, fallback});
        assertThat(Arrays.stream(shares).sum()).isEqualTo(10_000);
        assertThat(shares[1]).isZero();
    }

    @Example
    void oneUnsupportedCallIsNeverRoundedAway() {
        assertThat(PartitionContent.percent(99_999, 100_000)).isEqualTo("99.99%");
        assertThat(PartitionContent.percent(3, 3)).isEqualTo("100.00%");
    }

    @Example
    void bytesSayHowMuchIsKnown() {
        assertThat(SegmentContent.bytes(new Bytes(32, 32L))).isEqualTo("32 B");
        assertThat(SegmentContent.bytes(new Bytes(32, 2048L))).isEqualTo("32 B to 2.0 KiB");
        assertThat(SegmentContent.bytes(new Bytes(32, null))).isEqualTo("32 B or more");
    }
}
