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
  abstract boolean set(int row, byte[] bytes, int from, int to, boolean quoted);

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
    private Spelling lastCell = Spelling.NONE;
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
    boolean set(int row, byte[] bytes, int from, int to, boolean quoted) {
      double value = Double.NaN;
      boolean fits = true;
      if (lastCell.is(bytes, from, to)) {
        value = lastValue;
      } else if (from < to) {
        value = plain ? Decimals.parse(bytes, from, to, mark) : Double.NaN;
        if (Double.isNaN(value)) {
          fits = learn(bytes, from, to);
          value = fits ? lastValue : Double.NaN;
        }
      }
      values[row] = missing.isCode(value) ? Double.NaN : value;
      return fits;
    }

    private boolean learn(byte[] bytes, int from, int to) {
      String cell = Words.text(bytes, from, to);
      double value = rule.value(cell);
      if (Double.isNaN(value) && !missing.amongNumbers(cell)) {
        return false;
      }
      lastCell = new Spelling(bytes, from, to);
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
    private static final int MOST_SLOTS = 8192;
    private static final int MOST_TRIES = 4;
    private static final int SLOTS_FOR_ALL = 1 << 18;

    private final boolean spelled;
    private final boolean copied;
    private final Spelling[] seen;
    private final int[] seenCodes;
    private Dictionary dictionary = new Dictionary();
    private int[] codes = {};

    private Text(Read read, ColumnRule rule, int reads) {
      super(read.column(), rule);
      seen = new Spelling[Math.min(MOST_SLOTS, Integer.highestOneBit(2 + SLOTS_FOR_ALL / reads))];
      Arrays.fill(seen, Spelling.NONE);
      seenCodes = new int[seen.length];
      spelled = read.form() == Read.Form.LABELS;
      copied = read.form() == Read.Form.VERBATIM && rule.type() == Field.Type.NUMBER;
    }

    @Override
    boolean set(int row, byte[] bytes, int from, int to, boolean quoted) {
      // Measurements seldom repeat, so looking for their like would cost more than it saves.
      if (copied) {
        String cell = Words.text(bytes, from, to);
        codes[row] = missing.inText(cell) ? Column.Text.MISSING : dictionary.append(cell);
        return true;
      }
      // Quotes can change what a cell means, so the odd slots are for quoted cells.
      int mask = seen.length - 1;
      int slot = ((Spelling.hash(bytes, from, to) << 1) | (quoted ? 1 : 0)) & mask;
      for (int tries = 0; tries < MOST_TRIES && seen[slot] != Spelling.NONE; tries++) {
        if (seen[slot].is(bytes, from, to)) {
          codes[row] = seenCodes[slot];
          return true;
        }
        slot = (slot + 2) & mask;
      }
      codes[row] = code(Words.text(bytes, from, to), quoted);
      if (seen[slot] == Spelling.NONE) {
        seen[slot] = new Spelling(bytes, from, to);
        seenCodes[slot] = codes[row];
      }
      return true;
    }

    private int code(String cell, boolean quoted) {
      boolean spared = quoted && missing.isSparedByQuotes(cell) && keepsQuotedText();
      return dictionary.code(
          missing.inText(cell) && !spared ? null : spelled ? rule.label(cell) : cell);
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
      Arrays.fill(seen, Spelling.NONE);
      return text;
    }
  }
}
