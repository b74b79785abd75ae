package dev.opcompat.internal.program;

import java.util.List;
import java.util.OptionalLong;

/** What is known of a value before the program runs. */
public sealed interface ValueType {
    /**
     * A tensor. Within one program, equal tensor types are the same object.
     *
     * @param device the device type, such as {@code cpu} or {@code meta}
     * @param layout as PyTorch names it, such as {@code strided}
     * @param channelsLast whether it is an image or volume whose second dimension is innermost in memory
     */
    record Tensor(
            DType dtype, List<Size> sizes, String device, String layout, boolean requiresGrad, boolean channelsLast)
            implements ValueType {
        public Tensor {
            sizes = List.copyOf(sizes);
        }

        /** A contiguous one that requires no gradient. */
        public Tensor(DType dtype, List<Size> sizes, String device, String layout) {
            this(dtype, sizes, device, layout, false, false);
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
