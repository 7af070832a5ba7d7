package dev.linfit.cli;

import dev.linfit.Linfit;
import dev.linfit.data.Data;
import dev.linfit.model.Distributions;
import dev.linfit.model.Interval;
import dev.linfit.model.LinearModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Fit a linear model and print its summary.",
    footer = {
      "  linfit fit boston.csv 'medv ~ .' --save model.json",
      "  linfit fit carseats.csv 'Sales ~ ShelveLoc * Price + poly(Age, 2)' --json"
    })
final class FitCommand extends FormulaCommand {
  @Option(
      names = "--level",
      paramLabel = "LEVEL",
      description = "The confidence level of intervals (default: 0.95).")
  double level = Interval.DEFAULT_LEVEL;

  @Option(names = "--save", paramLabel = "FILE", description = "Save the model, for predict.")
  @Nullable Path save;

  @Override
  List<@Nullable Path> outputs() {
    return Collections.singletonList(save);
  }

  @Override
  void run(Data table, Terminal terminal) throws IOException {
    Distributions.requireLevel(level);
    LinearModel model = Linfit.fit(formula, table, cleaning.options(table)).withLevel(level);
    save(model, save);
    print(model, terminal);
  }
}
