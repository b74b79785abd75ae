package dev.opcompat.internal.profile;

import dev.opcompat.report.FindingKind;
import java.util.List;
import java.util.Map;

/**
 * What holds for a backend as a whole, most of it words.
 *
 * @param title its name for people
 * @param fallsBackTo where a call runs that it does not take
 * @param feedsByName whether an app passes inputs and fetches outputs by their names, rather than by position
 * @param customOperators advice on making the backend take one; may be empty
 * @param predicates by kind of finding: how to say of an operator that the backend refuses it so
 * @param advice by kind of finding: what to do about it; {@code {profile}} stands for the profile's id
 * @param recordedWith package versions by name
 * @param scope sentences on what its verdicts leave out; may be empty
 * @param notes sentences on how it was chosen
 */
public record Traits(
        String title,
        String fallsBackTo,
        boolean feedsByName,
        String customOperators,
        Map<String, String> predicates,
        Map<String, String> advice,
        Map<String, String> recordedWith,
        String scope,
        List<String> notes) {

    /** Of a backend that a user describes. */
    static Traits declared(String title, String fallsBackTo, String lacks) {
        String advice = "List it under 'supported' in the profile once the backend has it.";
        return new Traits(
                title,
                fallsBackTo,
                false,
                advice,
                Map.of(FindingKind.NO_CONVERTER.id(), lacks),
                Map.of(),
                Map.of(),
                "",
                List.of());
    }

    Traits titled(String other) {
        return new Traits(
                other, fallsBackTo, feedsByName, customOperators, predicates, advice, recordedWith, scope, notes);
    }

    Traits noting(String note) {
        return new Traits(
                title,
                fallsBackTo,
                feedsByName,
                customOperators,
                predicates,
                advice,
                recordedWith,
                scope,
                List.of(note));
    }
}
