package dev.linfit.cli;

import dev.linfit.Linfit;
import dev.linfit.data.Data;
import dev.linfit.explore.Preparation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Clean a table and write it as CSV, with an account of each change.",
      "Columns left out by --columns or --except are copied as they are."
    },
    footer = {
      "  linfit prepare airquality.csv --missing median --response Ozone -o filled.csv",
      "  linfit prepare boston.csv --trim crim --standardize --except chas -o clean.csv"
    })
final class PrepareCommand extends TableCommand {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the CSV to a file.")
  @Nullable Path output;

  @Option(
      names = "--response",
      order = 32,
      paramLabel = "COLUMN",
      description = "A column never filled or standardised; its gaps drop their rows.")
  @Nullable String response;

  @Mixin CleaningOptions cleaning = new CleaningOptions();

  @Override
  List<@Nullable Path> outputs() {
    return Collections.singletonList(output);
  }

  @Override
  void run(Data table, Terminal terminal) throws IOException {
    Preparation prepared = Linfit.prepare(table, cleaning.options(table), columns(table), response);
    Data rows = json && output == null ? prepared.table() : prepared.asWritten();
    stream("prepared", rows, prepared::account, output, terminal);
  }
}
