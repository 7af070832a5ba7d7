package dev.linfit;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Each package may depend on those before it, and on no other. */
  private static final List<String> ORDER =
      List.of(
          "text",
          "data",
          "formula",
          "linalg",
          "design",
          "model",
          "explore",
          "inference",
          "diagnostics",
          "selection",
          "validation",
          "shrinkage",
          "workflow",
          "");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.linfit");

  private static int level(JavaClass type) {
    return ORDER.indexOf(type.getPackageName().replaceFirst("^dev\\.linfit\\.?", ""));
  }

  @Test
  void packagesDependOneWay() {
    for (JavaClass type : CLASSES) {
      assertThat(level(type)).as("the place of " + type.getPackageName()).isNotNegative();
      assertThat(type.getDirectDependenciesFromSelf())
          .filteredOn(use -> use.getTargetClass().getPackageName().startsWith("dev.linfit"))
          .allMatch(use -> level(use.getTargetClass()) <= level(type));
    }
  }

  @Test
  void theCoreKnowsNoFiles() {
    noClasses().should().dependOnClassesThat().resideInAPackage("java.nio.file..").check(CLASSES);
  }
}
