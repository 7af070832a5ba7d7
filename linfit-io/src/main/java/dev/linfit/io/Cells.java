package dev.linfit.io;

import dev.linfit.data.Column;
import dev.linfit.data.Dictionary;
import dev.linfit.data.Field;
import dev.linfit.data.Read;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers the cells of one column of a chunk, in one form. It serves one chunk after another. */
abstract sealed class Cells {
  final int column;
  final ColumnRule rule;
  final Missing missing;

  /** The next form in which the same column is wanted. */
  @Nullable Cells next;

  private Cells(int column, ColumnRule rule) {
    this.column = column;
    this.rule = rule;
    missing = rule.conventions().missing();
  }

  /** The gatherer for one of so many reads. */
  static Cells of(Read read, ColumnRule rule, int reads) {
    return read.form() == Read.Form.VALUES && rule.type() != Field.Type.TEXT
        ? new Numbers(read.column(), rule)
        : new Text(read, rule, reads);
  }

  /** Sets a row's cell, and tells whether it fits the column. */
  abstract boolean set(int row, char[] chars, int from, int to, boolean quoted);

  abstract void resize(int capacity);

  /**
   * Ends the chunk.
   *
   * @param keep whether the result must outlive the next chunk
   */
  abstract Column finish(int rows, boolean keep);

  /** Numbers, dates and logicals. */
  static final class Numbers extends Cells {
    private final boolean plain;
    private final char mark;
    private double[] values = {};

    // Dates come in runs, and gaps are mostly spelled alike.
    private char[] lastCell = {};
    private double lastValue = Double.NaN;

    private Numbers(int column, ColumnRule rule) {
      super(column, rule);
      plain = rule.isPlain();
      mark = rule.plainMark();
    }

    /** The array that plain numbers can go straight into; null if they need a second look. */
    double @Nullable [] direct() {
      return plain && next == null && !missing.hasCodes() ? values : null;
    }

    @Override
    boolean set(int row, char[] chars, int from, int to, boolean quoted) {
      double value = plain ? Decimals.parse(chars, from, to, mark) : Double.NaN;
      boolean fits = true;
      if (Double.isNaN(value) && from < to) {
        fits =
            Arrays.equals(chars, from, to, lastCell, 0, lastCell.length) || learn(chars, from, to);
        value = fits ? lastValue : Double.NaN;
      }
      values[row] = missing.isCode(value) ? Double.NaN : value;
      return fits;
    }

    private boolean learn(char[] chars, int from, int to) {
      String cell = new String(chars, from, to - from);
      double value = rule.value(cell);
      if (Double.isNaN(value) && !missing.amongNumbers(cell)) {
        return false;
      }
      lastCell = Arrays.copyOfRange(chars, from, to);
      lastValue = value;
      return true;
    }

    @Override
    void resize(int capacity) {
      values = Arrays.copyOf(values, capacity);
    }

    @Override
    Column finish(int rows, boolean keep) {
      return new Column.Numbers(keep ? Arrays.copyOf(values, rows) : values);
    }
  }

  /** Text. A cell that has been seen before costs a look-up and no string. */
  static final class Text extends Cells {
    private static final int MOST_SLOTS = 4096;
    private static final int SLOTS_FOR_ALL = 1 << 18;

    private final boolean spelled;
    private final char[] @Nullable [] seen;
    private final int[] seenCodes;
    private Dictionary dictionary = new Dictionary();
    private int[] codes = {};

    private Text(Read read, ColumnRule rule, int reads) {
      super(read.column(), rule);
      seen = new char[Math.min(MOST_SLOTS, Integer.highestOneBit(1 + SLOTS_FOR_ALL / reads))][];
      seenCodes = new int[seen.length];
      spelled = read.form() == Read.Form.LABELS;
    }

    @Override
    boolean set(int row, char[] chars, int from, int to, boolean quoted) {
      if (quoted && missing.isSparedByQuotes(chars, from, to) && keepsQuotedText()) {
        codes[row] = dictionary.code("NA");
        return true;
      }
      int hash = 0;
      for (int i = from; i < to; i++) {
        hash = 31 * hash + chars[i];
      }
      int slot = (hash ^ (hash >>> 12)) & (seen.length - 1);
      char[] known = seen[slot];
      if (known == null || !Arrays.equals(chars, from, to, known, 0, known.length)) {
        String cell = new String(chars, from, to - from);
        seen[slot] = Arrays.copyOfRange(chars, from, to);
        seenCodes[slot] =
            dictionary.code(missing.inText(cell) ? null : spelled ? rule.label(cell) : cell);
      }
      codes[row] = seenCodes[slot];
      return true;
    }

    private boolean keepsQuotedText() {
      return rule.type() == Field.Type.TEXT && !rule.conventions().dialect().sheet();
    }

    @Override
    void resize(int capacity) {
      codes = Arrays.copyOf(codes, capacity);
    }

    @Override
    Column finish(int rows, boolean keep) {
      Column.Text text = dictionary.column(keep ? Arrays.copyOf(codes, rows) : codes);
      dictionary = new Dictionary();
      Arrays.fill(seen, null);
      return text;
    }
  }
}
