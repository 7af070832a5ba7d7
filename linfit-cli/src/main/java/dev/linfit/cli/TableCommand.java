package dev.linfit.cli;

import dev.linfit.explore.Columns;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that takes data and no formula. */
abstract class TableCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "DATA", description = DATA)
  String data = "";

  @Option(
      names = "--columns",
      order = 30,
      split = ",",
      paramLabel = "NAMES",
      description = "Work on these columns only.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--except",
      order = 31,
      split = ",",
      paramLabel = "NAMES",
      description = "Work on all columns but these.")
  List<String> except = new ArrayList<>();

  @Override
  String data() {
    return data;
  }

  Columns columns() {
    return new Columns(only, except);
  }
}
