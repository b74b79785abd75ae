package dev.opcompat.internal.profile;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A bundled profile's {@code profile.json}. See {@link Traits}.
 *
 * @param variants the other settings that it was recorded under, such as {@code opset23}, its default among them
 * @param derivedVariants for a variant that is made from the result of another: that one, whose lines it takes too
 * @param after the profile whose stages come first, and whose variants and words hold too; empty if there is none
 * @param servesLaterVersions whether it stands in for later versions that are not recorded, as those only add support
 */
record ProfileJson(
        int format,
        String id,
        String title,
        Map<String, String> recordedWith,
        List<String> variants,
        String defaultVariant,
        Map<String, String> derivedVariants,
        String after,
        boolean servesLaterVersions,
        String fallsBackTo,
        boolean feedsByName,
        String customOperators,
        Map<String, String> predicates,
        Map<String, String> advice,
        List<StageSettings> stages) {

    Traits traits() {
        String elsewhere = fallsBackTo.isEmpty() ? "PyTorch" : fallsBackTo;
        return new Traits(
                title,
                elsewhere,
                feedsByName,
                customOperators,
                predicates,
                advice,
                recordedWith,
                Scopes.of(id),
                List.of());
    }

    /** The whole profile, given the one that it comes {@link #after}. */
    ProfileJson following(ProfileJson first) {
        return new ProfileJson(
                format,
                id,
                title,
                joined(first.recordedWith, recordedWith),
                first.variants,
                first.defaultVariant,
                first.derivedVariants,
                after,
                servesLaterVersions,
                first.fallsBackTo,
                first.feedsByName,
                first.customOperators,
                joined(first.predicates, predicates),
                joined(first.advice, advice),
                Stream.concat(first.stages.stream(), stages.stream()).toList());
    }

    /** With the variants of a {@code derived.json}, whose stages come before the one that converts. */
    ProfileJson deriving(ProfileJson derived) {
        List<StageSettings> all = new ArrayList<>(stages);
        all.addAll((int) stages.stream().takeWhile(stage -> !stage.converts()).count(), derived.stages);
        return new ProfileJson(
                format,
                id,
                title,
                recordedWith,
                Stream.concat(derived.derivedVariants.keySet().stream(), variants.stream())
                        .toList(),
                defaultVariant,
                derived.derivedVariants,
                after,
                servesLaterVersions,
                fallsBackTo,
                feedsByName,
                customOperators,
                predicates,
                advice,
                all);
    }

    private static Map<String, String> joined(Map<String, String> first, Map<String, String> second) {
        Map<String, String> both = new LinkedHashMap<>(first);
        both.putAll(second);
        return both;
    }
}
