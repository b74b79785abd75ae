package dev.opcompat.internal.fix;

import dev.opcompat.Operator;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Recipe;
import dev.opcompat.report.Severity;
import java.util.List;
import java.util.Optional;

/** The recipe for an operator, with no program at hand. */
public final class OperatorRecipes {
    private OperatorRecipes() {}

    /**
     * The first that has been run on this backend.
     *
     * @param impact of the refusal that it is to cure
     * @param complex whether one that is only for complex tensors will do
     */
    public static Optional<Recipe> of(Operator operator, Profile profile, Severity impact, boolean complex) {
        List<String> functions = Recipes.about(operator.toString());
        if (functions.isEmpty() || (impact != Severity.BLOCKED && !Planner.mayCureFallbacks(profile))) {
            return Optional.empty();
        }
        Proofs proofs = Proofs.of(profile);
        return functions.stream()
                .filter(name -> proofs.casesOf(name).stream().anyMatch(types -> complex || !CallTypes.isComplex(types)))
                .findFirst()
                .map(name -> RecipeText.of(List.of(name), proofs));
    }
}
