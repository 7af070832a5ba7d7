package dev.linfit.cli;

import dev.linfit.data.Data;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Estimate the error of formulas on new rows, by cross-validation.",
    footer = {
      "  linfit cv boston.csv 'medv ~ poly(lstat, {1..10})' --loo",
      "  linfit cv boston.csv 'medv ~ .' 'medv ~ rm + lstat' --folds 5 --repeats 10",
      "  linfit cv hitters.csv 'Salary ~ .' --select forward"
    })
final class CvCommand extends FormulasCommand {

  @Mixin FoldOptions folds = new FoldOptions();
  @Mixin CvOptions selection = new CvOptions();

  @Override
  void run(Data table, Terminal terminal) throws IOException {
    print(selection.validate(formulas, table, cleaning.options(table), folds.folds()), terminal);
  }
}
