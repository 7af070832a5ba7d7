package dev.linfit;

import dev.linfit.data.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The example tables, for tests in the core, which has no readers. */
public final class Examples {
  private Examples() {}

  /** One of the files in examples/, which R wrote: text is quoted, and holds no comma. */
  public static Table table(String name) {
    List<String[]> lines;
    try {
      lines =
          Files.readAllLines(Path.of("..", "examples", name + ".csv")).stream()
              .map(line -> line.split(","))
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Table.Builder table = Table.builder().name(name + ".csv");
    for (int c = 0; c < lines.get(0).length; c++) {
      int column = c;
      String header = lines.get(0)[c].replace("\"", "");
      String[] cells = lines.stream().skip(1).map(line -> line[column]).toArray(String[]::new);
      if (cells[0].startsWith("\"")) {
        table.add(
            header,
            Arrays.stream(cells).map(cell -> cell.replace("\"", "")).toArray(String[]::new));
      } else {
        table.add(
            header,
            Arrays.stream(cells)
                .mapToDouble(cell -> cell.equals("NA") ? Double.NaN : Double.parseDouble(cell))
                .toArray());
      }
    }
    return table.build();
  }
}
