package dev.opcompat.internal.pt2;

import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType.Order;
import java.util.List;

/** Tells a tensor's order in memory from its strides. */
final class Orders {
    /** Stands for a stride or a product of sizes that is known only when the program runs. */
    static final long SYMBOLIC = -1;

    private Orders() {}

    static Order of(List<Size> shape, long[] strides) {
        int last = strides.length - 1;
        if (last >= 3 && strides[last] != 1 && strides[1] == 1) {
            return Order.CHANNELS_LAST;
        } else if (isContiguous(shape, strides)) {
            return Order.CONTIGUOUS;
        }
        boolean headsInner = last >= 3
                && strides[last] == 1
                && shape.get(last) instanceof Size.Static width
                && width.value() == strides[1];
        return headsInner ? Order.HEADS_INNER : Order.OTHER;
    }

    /** A dimension of one element may have any stride. */
    private static boolean isContiguous(List<Size> shape, long[] strides) {
        long inner = 1;
        for (int dim = strides.length - 1; dim >= 0; dim--) {
            long size = shape.get(dim) instanceof Size.Static fixed ? fixed.value() : SYMBOLIC;
            if (size != 0 && size != 1) {
                if (strides[dim] != inner) {
                    return false;
                }
                inner = size == SYMBOLIC || inner == SYMBOLIC ? SYMBOLIC : inner * size;
            }
        }
        return true;
    }
}
