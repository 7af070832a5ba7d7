package dev.linfit.cli;

import dev.linfit.Linfit;
import dev.linfit.data.Data;
import dev.linfit.selection.Selection;
import dev.linfit.selection.SelectionOptions.Method;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Choose among the terms of a formula, and fit those chosen.",
    footer = {
      "  linfit select boston.csv 'medv ~ .' --method backward --criterion aic",
      "  linfit select hitters.csv 'Salary ~ .' --method exhaustive --keep Years"
    })
final class SelectCommand extends FormulaCommand {
  @Option(names = "--method", order = 19, paramLabel = "NAME", description = SearchOptions.METHOD)
  Method method = Method.FORWARD;

  @Mixin SearchOptions search = new SearchOptions();

  @Option(
      names = "--save",
      order = 23,
      paramLabel = "FILE",
      description = "Save the model chosen, for predict.")
  @Nullable Path save;

  @Override
  List<@Nullable Path> outputs() {
    return Collections.singletonList(save);
  }

  @Override
  void run(Data table, Terminal terminal) throws IOException {
    Selection selection =
        Linfit.select(formula, table, search.options(method), cleaning.options(table));
    save(selection.fit(), save);
    print(selection, terminal);
  }
}
