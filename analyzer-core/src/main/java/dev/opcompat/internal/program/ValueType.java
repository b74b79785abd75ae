package dev.opcompat.internal.program;

import java.util.List;
import java.util.OptionalLong;

/** What is known of a value before the program runs. */
public sealed interface ValueType {
    /** The orders in memory that change a lowering. Only tensors of four or more dimensions have one. */
    enum Order {
        /** The second dimension is the innermost. */
        CHANNELS_LAST,
        /** The second dimension comes just before the last, as attention's heads do after a transpose. */
        HEADS_INNER,
        OTHER
    }

    /**
     * A tensor. Within one program, equal tensor types are the same object.
     *
     * @param device the device type, such as {@code cpu} or {@code meta}
     * @param layout as PyTorch names it, such as {@code strided}
     */
    record Tensor(DType dtype, List<Size> sizes, String device, String layout, boolean requiresGrad, Order order)
            implements ValueType {
        public Tensor {
            sizes = List.copyOf(sizes);
        }

        /** A contiguous one that requires no gradient. */
        public Tensor(DType dtype, List<Size> sizes, String device, String layout) {
            this(dtype, sizes, device, layout, false, Order.OTHER);
        }

        public int rank() {
            return sizes.size();
        }

        /** Whether any size is symbolic. */
        public boolean isDynamic() {
            for (Size size : sizes) {
                if (size instanceof Size.Symbolic) {
                    return true;
                }
            }
            return false;
        }

        /**
         * The number of elements; empty if any size is symbolic.
         *
         * @throws ArithmeticException if it does not fit a long
         */
        public OptionalLong elements() {
            long product = 1;
            for (Size size : sizes) {
                if (!(size instanceof Size.Static fixed)) {
                    return OptionalLong.empty();
                }
                product = Math.multiplyExact(product, fixed.value());
            }
            return OptionalLong.of(product);
        }
    }

    /** A SymInt, SymFloat or SymBool. */
    record Scalar(Argument.Kind kind, Size value) implements ValueType {}
}
