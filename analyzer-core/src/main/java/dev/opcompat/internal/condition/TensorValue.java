package dev.opcompat.internal.condition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tensor as conditions see it. Two are equal only if they are the same object, which keeps lookups by call cheap. */
public final class TensorValue {
    private final String dtype;
    private final List<Object> shape;
    private final boolean constant;
    private final boolean trainable;
    private final boolean channelsLast;
    private @Nullable TensorValue trainableTwin;

    /** Each size of the shape is a Long or a symbolic size. */
    public TensorValue(String dtype, List<Object> shape, boolean constant) {
        this(dtype, shape, constant, false, false);
    }

    private TensorValue(String dtype, List<Object> shape, boolean constant, boolean trainable, boolean channelsLast) {
        this.channelsLast = channelsLast;
        this.trainable = trainable;
        this.dtype = dtype;
        this.shape = List.copyOf(shape);
        this.constant = constant;
    }

    public String dtype() {
        return dtype;
    }

    public List<Object> shape() {
        return shape;
    }

    /** Whether it is a weight, or computed from weights alone by a backend that folds constants. */
    public boolean constant() {
        return constant;
    }

    public TensorValue asConstant() {
        return new TensorValue(dtype, shape, true, trainable, channelsLast);
    }

    public boolean channelsLast() {
        return channelsLast;
    }

    public TensorValue asChannelsLast() {
        return new TensorValue(dtype, shape, constant, trainable, true);
    }

    /** Whether it is computed from a parameter that requires a gradient. */
    public boolean trainable() {
        return trainable;
    }

    /** The same object each time. */
    public TensorValue asTrainable() {
        if (trainableTwin == null) {
            trainableTwin = new TensorValue(dtype, shape, constant, true, channelsLast);
        }
        return trainableTwin;
    }
}
