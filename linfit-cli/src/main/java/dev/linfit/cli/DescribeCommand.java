package dev.linfit.cli;

import dev.linfit.Linfit;
import dev.linfit.data.Data;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    description = "Summarise each column: type, gaps, mean, SD and quartiles, or levels.",
    footer = {
      "  linfit describe hitters.csv",
      "  linfit describe boston.csv --columns crim,medv --json"
    })
final class DescribeCommand extends TableCommand {
  @Override
  void run(Data table, Terminal terminal) throws IOException {
    print(Linfit.describe(table, columns(table)), terminal);
  }
}
