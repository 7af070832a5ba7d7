package dev.linfit.io;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Runs FastCSV over a chunk, and hands its cells on without their padding. */
abstract class Tokenizer extends CsvCallbackHandler<Boolean> {
  /** The most cells in a row. */
  static final int MOST_COLUMNS = 100_000;

  static final String LONG_CELL = "a cell is longer than the limit of 1,000,000 characters";

  final Dialect dialect;
  private final boolean spaced;

  /** The line of the chunk, from 1, at which the record in hand starts. */
  long line;

  /** The cells of the record in hand so far. */
  int cells;

  /** Whether the record in hand has a cell that is not empty. */
  boolean filled;

  /**
   * By position, the arrays that plain numbers go straight into, at {@link #rows}. Most cells take
   * this way, which is not a subclass's so that the JIT compiles FastCSV's loop once.
   */
  double[] @Nullable [] direct = {};

  /** By position, the decimal mark of those numbers. */
  char[] marks = {};

  /** The rows of the chunk so far. */
  int rows;

  Tokenizer(Dialect dialect) {
    this.dialect = dialect;
    spaced = dialect.isSpaced();
  }

  /** Takes the cell at position {@link #cells} of the record in hand. */
  abstract void cell(char[] chars, int from, int to, boolean quoted);

  /** Ends the record in hand, and tells whether to go on. */
  abstract boolean endRecord();

  /**
   * Tokenizes a chunk.
   *
   * @return the number of its lines, if it was read to its end
   * @throws Fault if it is malformed
   */
  final long tokenize(Chunk chunk) {
    line = 0;
    Reader text =
        new InputStreamReader(
            new ByteArrayInputStream(chunk.bytes(), 0, chunk.length()),
            StandardCharsets.UTF_8.newDecoder());
    try {
      // Records are consumed as they come, so the reader yields one only to stop.
      if (CsvReader.builder()
          .fieldSeparator(dialect.separator())
          .trimWhitespacesAroundQuotes(chunk.padded())
          .allowExtraFields(true)
          .allowMissingFields(true)
          .maxBufferSize(2 * Chunker.LONGEST_CELL)
          .build(this, text)
          .iterator()
          .hasNext()) {
        return line;
      }
    } catch (UncheckedIOException e) {
      throw notUtf8(chunk);
    } catch (CsvParseException e) {
      throw malformed(e);
    }
    if (chunk.problem() != null) {
      throw new Fault(line, chunk.problem());
    }
    return line - 1;
  }

  /** FastCSV wraps whatever a callback throws. */
  private RuntimeException malformed(CsvParseException wrapper) {
    Throwable cause = wrapper.getCause() == null ? wrapper : wrapper.getCause();
    if (cause instanceof Error error) {
      throw error;
    }
    if (!(cause instanceof CsvParseException)) {
      return cause instanceof RuntimeException fault ? fault : wrapper;
    }
    return new Fault(
        line,
        String.valueOf(cause.getMessage()).contains("buffer size")
            ? LONG_CELL
            : "a quote (\") is not closed, or text follows the closing one; close it, and write a"
                + " quote inside a quoted cell twice (\"\"); --skip passes over a title");
  }

  private static Fault notUtf8(Chunk chunk) {
    ByteBuffer bytes = ByteBuffer.wrap(chunk.bytes(), 0, chunk.length());
    StandardCharsets.UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(chunk.length()), true);
    return new Fault(
        chunk.linesBefore(bytes.position()) + 1,
        "the text is not UTF-8; name its encoding with --encoding, such as --encoding windows-1252");
  }

  @Override
  protected final void beginRecord(long startingLine) {
    line = dialect.sheet() ? line + 1 : startingLine;
    cells = 0;
  }

  @Override
  protected final void addField(char[] chars, int offset, int length, boolean quoted) {
    int position = cells;
    double[] values = position < direct.length ? direct[position] : null;
    if (values != null) {
      double value = Decimals.parse(chars, offset, offset + length, marks[position]);
      if (!Double.isNaN(value)) {
        values[rows] = value;
        filled = true;
        cells++;
        return;
      }
    }
    addTrimmed(chars, offset, length, quoted);
  }

  private void addTrimmed(char[] chars, int offset, int length, boolean quoted) {
    int from = offset;
    int to = offset + length;
    while (from < to && isPadding(chars[from])) {
      from++;
    }
    while (from < to && isPadding(chars[to - 1])) {
      to--;
    }
    if (length > Chunker.LONGEST_CELL) {
      throw new Fault(line, LONG_CELL);
    }
    if (!spaced || quoted || from < to) {
      cell(chars, from, to, quoted);
      cells++;
    }
  }

  private static boolean isPadding(char c) {
    return c <= ' ' || (c >= 0xa0 && (Character.isSpaceChar(c) || c == 0x200b || c == 0xfeff));
  }

  @Override
  protected final @Nullable Boolean buildRecord() {
    return endRecord() ? null : Boolean.TRUE;
  }

  @Override
  protected final RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected final int getFieldCount() {
    return cells;
  }

  @Override
  protected final void setComment(char[] chars, int offset, int length) {}

  @Override
  protected final void setEmpty() {}
}
