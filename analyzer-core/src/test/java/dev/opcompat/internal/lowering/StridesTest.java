package dev.opcompat.internal.lowering;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StridesTest {
    @Test
    void aViewExistsExactlyWhereEveryElementCanStayInPlace() {
        Random random = new Random(1);
        int views = 0;
        for (int round = 0; round < 2000; round++) {
            List<Long> sizes = shapeOf24(random);
            List<Integer> order =
                    new ArrayList<>(IntStream.range(0, sizes.size()).boxed().toList());
            Collections.shuffle(order, random);
            Strides before = Strides.dense(sizes, order);
            List<Long> shape = shapeOf24(random);

            Strides after = before.viewedAs(shape);

            boolean possible = offsets(onlyCandidate(offsets(before), shape)).equals(offsets(before));
            assertThat(after != null).as("%s as %s", before, shape).isEqualTo(possible);
            if (after != null) {
                assertThat(offsets(after)).isEqualTo(offsets(before));
                views++;
            }
        }
        assertThat(views).isBetween(200, 1800);
    }

    private static List<Long> shapeOf24(Random random) {
        List<Long> sizes = new ArrayList<>(Collections.nCopies(1 + random.nextInt(4), 1L));
        for (long factor : new long[] {2, 2, 2, 3}) {
            int dim = random.nextInt(sizes.size());
            sizes.set(dim, sizes.get(dim) * factor);
        }
        return sizes;
    }

    /** Each dimension's step is the offset of its second element. */
    private static Strides onlyCandidate(List<Long> offsets, List<Long> shape) {
        Strides counting =
                Strides.dense(shape, IntStream.range(0, shape.size()).boxed().toList());
        return new Strides(
                shape,
                counting.steps().stream()
                        .map(step -> offsets.get((int) (step % 24)))
                        .toList());
    }

    private static List<Long> offsets(Strides strides) {
        List<Long> offsets = List.of(0L);
        for (int dim = 0; dim < strides.sizes().size(); dim++) {
            List<Long> longer = new ArrayList<>();
            for (long offset : offsets) {
                for (long index = 0; index < strides.sizes().get(dim); index++) {
                    longer.add(offset + index * strides.steps().get(dim));
                }
            }
            offsets = longer;
        }
        return offsets;
    }
}
