package dev.contend.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The rules that span modules. Only this one sees them all. */
class LayoutTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("jmh_generated"))
            .importPackages("dev.contend");

    @Test
    void nothingOutsideCoreUsesWhatCoreHides() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.contend.cli..", "dev.contend.suites..", "dev.contend.cluster..", "dev.contend.harness..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.contend.internal..")
                .check(ALL);
    }

    @Test
    void theCommandsFormNoCycle() {
        slices().matching("dev.contend.cli.(*)..").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void aSimpleNameIsUsedOnce() {
        assertThat(ALL.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .hasSizeGreaterThan(100)
                .doesNotHaveDuplicates();
    }
}
