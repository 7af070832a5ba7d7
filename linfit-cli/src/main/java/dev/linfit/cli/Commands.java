package dev.linfit.cli;

import java.util.List;

/** The commands, in the order in which the help lists them. */
final class Commands {
  static final List<String> NAMES =
      List.of(
          "fit", //
          "predict", //
          "select", //
          "compare", //
          "anova", //
          "diagnose");

  private Commands() {}

  /** A switch and not a table, so that only the class of the command that is called for loads. */
  static Object create(String name) {
    return switch (name) {
      case "fit" -> new FitCommand();
      case "predict" -> new PredictCommand();
      case "select" -> new SelectCommand();
      case "compare" -> new CompareCommand();
      case "anova" -> new AnovaCommand();
      case "diagnose" -> new DiagnoseCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }
}
