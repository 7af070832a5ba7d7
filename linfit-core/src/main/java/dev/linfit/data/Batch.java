package dev.linfit.data;

import java.util.List;

/**
 * Consecutive rows, by column. The source may reuse the arrays once the pass returns from the
 * batch, and the pass must not write to them.
 *
 * @param columns one for each {@link Read} of the request
 * @param offset where the batch's first row lies in the arrays
 * @param size the number of rows
 * @param firstRow the number of data rows that the source has before this batch
 */
public record Batch(List<Column> columns, int offset, int size, long firstRow) {
  public double[] numbers(int read) {
    return ((Column.Numbers) columns.get(read)).values();
  }

  public Column.Text text(int read) {
    return (Column.Text) columns.get(read);
  }
}
