package io.orrery;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the layers of docs/architecture.md: a package imports only from rows below its own. */
class LayersTest {
  private static final List<List<String>> ROWS =
      List.of(
          List.of("cli"),
          List.of("server"),
          List.of("http", "direct", "cluster"),
          List.of("transport"),
          List.of("api"),
          List.of("demo"),
          List.of("advisor", "load", "jobs", "script"),
          List.of("diagnose"),
          List.of("engine", "workload"),
          List.of("index", "store", "client", "files", "web"),
          List.of("sql"),
          List.of("partition"),
          List.of("model"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.orrery");

  @Test
  void packagesImportOnlyFromRowsBelow() {
    List<String> atOrAbove = new ArrayList<>();
    for (List<String> row : ROWS) {
      atOrAbove.addAll(row);
      for (String name : row) {
        List<String> forbidden = atOrAbove.stream().filter(other -> !other.equals(name)).toList();
        noClasses()
            .that()
            .resideInAnyPackage(patterns(List.of(name)))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(patterns(forbidden))
            .allowEmptyShould(true)
            .check(CLASSES);
      }
    }
  }

  @Test
  void noPackagesImportEachOther() {
    slices().matching("io.orrery.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void everyClassIsInARow() {
    List<String> all = ROWS.stream().flatMap(List::stream).toList();
    classes().should().resideInAnyPackage(patterns(all)).check(CLASSES);
  }

  @Test
  void storageLibrariesStayInTheirPackages() {
    confine("org.rocksdb..", "store");
    // Lucene's text analysis keeps nothing, and the full-text functions need it.
    confine("org.apache.lucene.(document|index|search|store)..", "index");
  }

  @Test
  void partitionAndSqlDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(patterns(List.of("partition", "sql")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "java.nio.file..", "java.nio.channels..", "io.netty..")
        .check(CLASSES);
  }

  private static void confine(String library, String owner) {
    noClasses()
        .that()
        .resideOutsideOfPackages(patterns(List.of(owner)))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }

  private static String[] patterns(List<String> names) {
    return names.stream().map(name -> "io.orrery." + name + "..").toArray(String[]::new);
  }
}
