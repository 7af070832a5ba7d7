package dev.linfit.cli;

import dev.linfit.Linfit;
import dev.linfit.data.Data;
import dev.linfit.explore.CorrelationMatrix.Order;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Print the correlations of the numeric columns, and the strongest pairs.",
    footer = {
      "  linfit cor boston.csv",
      "  linfit cor airquality.csv --except Month,Day --order cluster"
    })
final class CorCommand extends TableCommand {
  @Option(
      names = "--order",
      paramLabel = "ORDER",
      description = "original (default), alphabet or cluster.")
  Order order = Order.ORIGINAL;

  @Override
  void run(Data table, Terminal terminal) throws IOException {
    print(Linfit.cor(table, columns(table)).ordered(order), terminal);
  }
}
