package dev.opcompat.internal.condition;

import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tensor as conditions see it. Two are equal only if they are the same object, which keeps lookups by call cheap. */
public final class TensorValue {
    private final Object dtype;
    private final Object shape;
    private final boolean constant;
    private final boolean trainable;
    private final boolean channelsLast;
    private final boolean strided;
    private @Nullable TensorValue trainableTwin;

    /**
     * A contiguous one that is computed at run time.
     *
     * @param dtype its name, or an {@link Unknown}
     * @param shape a list of sizes, each a Long, a symbolic size or an {@link Unknown}; or, if not even the rank is
     *     known, one such size that tells whether the shape is dynamic
     */
    public TensorValue(Object dtype, Object shape) {
        this(dtype, shape, false, false, false, false);
    }

    private TensorValue(
            Object dtype, Object shape, boolean constant, boolean trainable, boolean channelsLast, boolean strided) {
        this.strided = strided;
        this.dtype = dtype;
        this.shape = shape;
        this.constant = constant;
        this.trainable = trainable;
        this.channelsLast = channelsLast;
    }

    /** As a file describes it. */
    public static TensorValue of(ValueType.Tensor saved) {
        List<Object> shape = saved.sizes().stream().map(TensorValue::sizeOf).toList();
        TensorValue value = new TensorValue(saved.dtype().toString(), shape);
        return saved.order() == ValueType.Order.CONTIGUOUS ? value : value.asStrided();
    }

    /** A size as conditions see it: a Long, unless it is dynamic. */
    public static Object sizeOf(Size size) {
        return size instanceof Size.Static fixed ? (Object) fixed.value() : size;
    }

    public Object dtype() {
        return dtype;
    }

    public Object shape() {
        return shape;
    }

    /** Whether it is a weight, or computed from weights alone by a backend that folds constants. */
    public boolean constant() {
        return constant;
    }

    public boolean channelsLast() {
        return channelsLast;
    }

    /** Whether it is computed from a parameter that requires a gradient. */
    public boolean trainable() {
        return trainable;
    }

    /** A new object, even if nothing changes. */
    public TensorValue placed(boolean isConstant, boolean isChannelsLast) {
        return new TensorValue(dtype, shape, isConstant, trainable, isChannelsLast, strided);
    }

    /** Whether it was not contiguous when the program was saved, as after a transpose. */
    public boolean strided() {
        return strided;
    }

    public TensorValue withShape(Object other) {
        return new TensorValue(dtype, other, constant, trainable, channelsLast, strided);
    }

    public TensorValue asStrided() {
        return new TensorValue(dtype, shape, constant, trainable, channelsLast, true);
    }

    /** The same object each time. */
    public TensorValue asTrainable() {
        if (trainableTwin == null) {
            trainableTwin = new TensorValue(dtype, shape, constant, true, channelsLast, strided);
        }
        return trainableTwin;
    }
}
