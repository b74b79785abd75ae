package dev.opcompat.internal.pte;

import java.util.List;

/** An entry in a method's table of values. */
public sealed interface Value {
    /**
     * A tensor.
     *
     * @param sizes the largest that it may have, if it is dynamic
     * @param name the attribute that it was, if the file tells; otherwise empty
     */
    record Tensor(ScalarType type, List<Long> sizes, List<Long> dimOrder, boolean dynamic, Storage storage, String name)
            implements Value {

        public long elements() {
            long elements = 1;
            for (long size : sizes) {
                elements = Math.multiplyExact(elements, size);
            }
            return elements;
        }

        public long bytes() {
            return Math.multiplyExact(elements(), type.bytes());
        }
    }

    /** Where a tensor's data are when the method starts. */
    enum Storage {
        /** Nowhere: it is passed in or computed. */
        NONE,
        CONSTANT,
        /** In the file, as the first state of a buffer that the method changes. */
        MUTABLE,
        /** In a {@code .ptd} file. */
        EXTERNAL
    }

    /** None, a number, a string or a list of numbers, as Python writes it. */
    record Literal(String text) implements Value {}

    /** A list of other values, by index; -1 stands for None. */
    record Items(List<Long> indices) implements Value {}
}
