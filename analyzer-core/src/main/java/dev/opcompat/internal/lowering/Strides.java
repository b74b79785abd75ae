package dev.opcompat.internal.lowering;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a tensor's elements lie in memory, which decides the shapes that it can be viewed as. */
record Strides(List<Long> sizes, List<Long> steps) {

    /** With no gaps. The order lists the dimensions from the outermost to the innermost. */
    static Strides dense(List<Long> sizes, List<Integer> order) {
        List<Long> steps = new ArrayList<>(Collections.nCopies(sizes.size(), 0L));
        long step = 1;
        for (int position = order.size() - 1; position >= 0; position--) {
            steps.set(order.get(position), step);
            step *= sizes.get(order.get(position));
        }
        return new Strides(sizes, steps);
    }

    Strides permuted(List<Integer> dims) {
        List<Long> otherSizes = new ArrayList<>();
        List<Long> otherSteps = new ArrayList<>();
        for (int dim : dims) {
            otherSizes.add(sizes.get(dim));
            otherSteps.add(steps.get(dim));
        }
        return new Strides(otherSizes, otherSteps);
    }

    /** Null if the elements would have to be copied: a new dimension must lie within one evenly spaced run. */
    @Nullable
    Strides viewedAs(List<Long> shape) {
        List<Long> otherSteps = new ArrayList<>(Collections.nCopies(shape.size(), 1L));
        int unread = sizes.size();
        long run = 1;
        long step = 1;
        for (int dim = shape.size() - 1; dim >= 0; dim--) {
            long size = shape.get(dim);
            while (run % size != 0 && unread > 0) {
                unread--;
                if (run == 1) {
                    step = steps.get(unread);
                } else if (sizes.get(unread) != 1 && steps.get(unread) != step * run) {
                    return null;
                }
                run *= sizes.get(unread);
            }
            otherSteps.set(dim, step);
            step *= size;
            run = Math.max(1, run / size);
        }
        return new Strides(shape, otherSteps);
    }
}
