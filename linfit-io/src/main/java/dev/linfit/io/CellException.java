package dev.linfit.io;

import dev.linfit.data.InputException;

/** A cell that does not fit its column. The other columns can still be read. */
final class CellException extends InputException {
  private static final long serialVersionUID = 1L;

  final int column;

  CellException(int column, String message) {
    super(message);
    this.column = column;
  }
}
