package dev.linfit.cli;

import dev.linfit.Linfit;
import dev.linfit.data.Data;
import dev.linfit.inference.Comparison;
import dev.linfit.inference.ModelTables;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Set models side by side, with F tests between those that nest.",
    footer = {
      "  linfit compare boston.csv 'medv ~ lstat' 'medv ~ lstat + rm' --format latex",
      "  linfit compare auto.csv 'mpg ~ poly(horsepower, {1..4})'"
    })
final class CompareCommand extends FormulasCommand {

  @Mixin InferenceOptions errors = new InferenceOptions();

  @Mixin FormatOption format = new FormatOption();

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
