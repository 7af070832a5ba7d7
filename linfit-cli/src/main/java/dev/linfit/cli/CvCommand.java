package dev.linfit.cli;

import dev.linfit.data.Data;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Estimate the error of formulas on new rows, by cross-validation.",
    footer = {
      "  linfit cv boston.csv 'medv ~ poly(lstat, {1..10})' --loo",
      "  linfit cv boston.csv 'medv ~ .' 'medv ~ rm + lstat' --folds 5 --repeats 10",
      "  linfit cv hitters.csv 'Salary ~ .' --select forward"
    })
final class CvCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "DATA", description = DATA)
  String data = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FORMULA",
      description = "R formulas in quotes; {1..10} in one stands for ten formulas.")
  List<String> formulas = new ArrayList<>();

  @Mixin FoldOptions folds = new FoldOptions();
  @Mixin CvOptions selection = new CvOptions();
  @Mixin CleaningOptions cleaning = new CleaningOptions();

  @Override
  String data() {
    return data;
  }

  @Override
  void run(Data table, Terminal terminal) throws IOException {
    print(selection.validate(formulas, table, cleaning.options(table), folds.folds()), terminal);
  }
}
