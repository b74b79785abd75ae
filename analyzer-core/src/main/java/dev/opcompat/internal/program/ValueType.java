package dev.opcompat.internal.program;

import java.util.List;
import java.util.OptionalLong;

/** What is known of a value before the program runs. */
public sealed interface ValueType {
    /** How a tensor lies in memory, as far as its static strides tell. */
    enum Order {
        CONTIGUOUS,
        /** Of four or more dimensions, the second is the innermost. */
        CHANNELS_LAST,
        /** Of four or more, the second comes just before the last, as attention's heads do after a transpose. */
        HEADS_INNER,
        /** Transposed in another way, or with gaps or repeats. */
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
            this(dtype, sizes, device, layout, false, Order.CONTIGUOUS);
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
