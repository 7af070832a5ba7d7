package dev.linfit.cli;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that takes data and one formula. */
abstract class FormulaCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "DATA", description = DATA)
  String data = "";

  @Parameters(index = "1", paramLabel = "FORMULA", description = FORMULA)
  String formula = "";

  @Mixin CleaningOptions cleaning = new CleaningOptions();

  @Override
  String data() {
    return data;
  }
}
