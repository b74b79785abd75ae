package dev.opcompat.internal.profile;

import java.util.List;
import java.util.Map;

/**
 * A bundled profile's {@code profile.json}. See {@link Traits}.
 *
 * @param variants the other settings that it was recorded under, such as {@code opset23}, its default among them
 */
record ProfileJson(
        int format,
        String id,
        String title,
        Map<String, String> recordedWith,
        List<String> variants,
        String defaultVariant,
        String fallsBackTo,
        boolean feedsByName,
        String customOperators,
        Map<String, String> predicates,
        Map<String, String> advice,
        List<StageSettings> stages) {

    Traits traits() {
        String elsewhere = fallsBackTo.isEmpty() ? "PyTorch" : fallsBackTo;
        return new Traits(title, elsewhere, feedsByName, customOperators, predicates, advice, recordedWith);
    }
}
