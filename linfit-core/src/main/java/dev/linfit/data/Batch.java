package dev.linfit.data;

import java.util.ArrayList;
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

  /**
   * The columns that a pass asks for, out of a batch that has offset 0 and holds each of these
   * fields by its type. It serves sources that compute their rows.
   */
  public Batch pick(List<Field> fields, List<Read> reads) {
    List<Column> picked = new ArrayList<>(reads.size());
    for (Read read : reads) {
      Column column = columns.get(read.column());
      picked.add(
          read.form() != Read.Form.VALUES && column instanceof Column.Numbers numbers
              ? Labels.of(numbers.values(), 0, size, fields.get(read.column()).type())
              : column);
    }
    return new Batch(picked, 0, size, firstRow);
  }

  public Column.Text text(int read) {
    return (Column.Text) columns.get(read);
  }
}
