package dev.opcompat.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.opcompat");

    @Test
    void frontEndsUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.opcompat.cli..", "dev.opcompat.maven..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.opcompat..internal..")
                .check(PRODUCT);
    }

    @Test
    void resultsAndTheProgramModelArePlainValues() {
        classes()
                .that()
                .resideInAPackage("dev.opcompat.report..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "org.jspecify..", "dev.opcompat", "dev.opcompat.report..")
                .check(PRODUCT);
        classes()
                .that()
                .resideInAPackage("dev.opcompat.internal.program..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "org.jspecify..",
                        "dev.opcompat",
                        "dev.opcompat.report..",
                        "dev.opcompat.internal.program..")
                .check(PRODUCT);
    }

    @Test
    void readersKnowNoBackend() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.opcompat.internal.pt2..",
                        "dev.opcompat.internal.pte..",
                        "dev.opcompat.internal.onnx..",
                        "dev.opcompat.internal.facts..",
                        "dev.opcompat.internal.graph..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..internal.profile..", "..internal.lowering..", "..internal.assess..")
                .check(PRODUCT);
    }

    @Test
    void loweringAndJudgingKnowNoFileFormat() {
        noClasses()
                .that()
                .resideInAnyPackage("..internal.lowering..", "..internal.assess..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..internal.pt2..", "..internal.pte..", "..internal.onnx..")
                .check(PRODUCT);
    }

    @Test
    void renderersSeeResultsRatherThanPrograms() {
        noClasses()
                .that()
                .resideInAPackage("dev.opcompat.site..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..internal.program..",
                        "..internal.pt2..",
                        "..internal.graph..",
                        "..internal.lowering..",
                        "..internal.assess..")
                .check(PRODUCT);
    }

    @Test
    void whatAPageShowsKnowsNothingOfHowItIsDrawn() {
        noClasses()
                .that()
                .resideInAnyPackage("..site.internal.pages..", "..site.internal.charts..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.thymeleaf..", "com.vladsch..", "..internal.html..", "..internal.twins..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Html|Markdown)Writer")
                .check(PRODUCT);
    }

    @Test
    void internalPackagesHaveNoCycles() {
        slices().matching("dev.opcompat.internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
        slices().matching("dev.opcompat.site.internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @Test
    void nothingWritesToTheConsoleBehindTheCallersBack() {
        GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                        .map(type -> type.getPackageName())
                        .distinct())
                .isEmpty();
    }
}
