package dev.opcompat.internal.fix;

import java.util.List;

/**
 * A line of {@code functions.json}: one Python function. All but the first two components are empty for one that
 * recipes merely call.
 *
 * @param calls the other such functions that it calls
 * @param recipe the name of the recipe, which may have a function for each overload
 * @param digest of the code that a proof holds for
 * @param accuracy {@code exact}, {@code rounding}, {@code approximate} or {@code random}
 * @param when the condition that a call must meet
 * @param guard that condition in Python
 * @param operators those that it stands in for; empty for a cast, and for an edit of the whole program
 * @param narrow for a cast, the dtype that it avoids
 * @param wide for a cast, the dtype that it computes in
 */
record RecipeFunction(
        String source,
        List<String> calls,
        String recipe,
        String digest,
        String summary,
        String accuracy,
        String cost,
        String when,
        String guard,
        List<String> operators,
        String narrow,
        String wide) {

    boolean isCast() {
        return !wide.isEmpty();
    }

    boolean editsProgram() {
        return operators.isEmpty() && !isCast();
    }
}
