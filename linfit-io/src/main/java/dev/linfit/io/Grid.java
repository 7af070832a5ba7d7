package dev.linfit.io;

import dev.linfit.data.InputException;
import java.util.List;

/**
 * A text file and all that was settled about it on opening.
 *
 * @param rules one for each column
 * @param chunkBytes the size at which chunks are cut, the same on every machine
 */
record Grid(TextFile file, Layout layout, List<ColumnRule> rules, int chunkBytes) {
  Conventions conventions() {
    return rules.get(0).conventions();
  }

  Dialect dialect() {
    return conventions().dialect();
  }

  Grid with(List<ColumnRule> settled) {
    return new Grid(file, layout, settled, chunkBytes);
  }

  /** Gives a fault its place, from the lines and data rows before its chunk. */
  InputException refusal(Fault fault, long linesBefore, long rowsBefore) {
    String place =
        file.name + ", " + dialect().place(file.skippedLines() + linesBefore + fault.line);
    if (fault.row > 0) {
      place += " (data row " + (rowsBefore + fault.row) + ")";
    }
    if (fault.column < 0) {
      return new InputException(place + ": " + fault.getMessage());
    }
    String column = Fault.quote(layout.names().get(fault.column));
    return new CellException(
        fault.column, place + ", column " + column + ": " + fault.getMessage());
  }
}
