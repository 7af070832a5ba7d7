package dev.linfit.cli;

import dev.linfit.Linfit;
import dev.linfit.data.Data;
import dev.linfit.inference.Comparison;
import dev.linfit.inference.ModelTables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Set models side by side, with F tests between those that nest.",
    footer = {
      "  linfit compare boston.csv 'medv ~ lstat' 'medv ~ lstat + rm' --format latex",
      "  linfit compare auto.csv 'mpg ~ poly(horsepower, {1..4})'"
    })
final class CompareCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "DATA", description = DATA)
  String data = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FORMULA",
      description = "R formulas in quotes; {1..10} in one stands for ten.")
  List<String> formulas = new ArrayList<>();

  @Mixin InferenceOptions errors = new InferenceOptions();
  @Mixin CleaningOptions cleaning = new CleaningOptions();
  @Mixin FormatOption format = new FormatOption();

  @Override
  String data() {
    return data;
  }

  @Override
  void prepare() {
    format.check(json);
  }

  @Override
  void run(Data table, Terminal terminal) throws IOException {
    Comparison comparison =
        Linfit.compare(formulas, table, cleaning.options(table), errors.inference());
    if (format.chosen()) {
      format.print(ModelTables.of(comparison), ModelTables.values(comparison), terminal);
    } else {
      print(comparison, terminal);
    }
  }
}
