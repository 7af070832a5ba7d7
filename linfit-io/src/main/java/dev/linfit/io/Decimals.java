package dev.linfit.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Arrays;

/**
 * Plain numbers, such as {@code -12.5} and {@code 1e-7}, correctly rounded; NaN for all else.
 *
 * <p>FastDoubleParser does the hard cases. Up to 15 digits are a double exactly, as is a power of
 * ten, so their quotient is rounded once (Clinger). Those digits are converted eight at a time in a
 * long, since a loop over them would mispredict its branches twice in every cell.
 */
final class Decimals {
  /** Stands for the decimal mark where only whole numbers are plain. */
  static final char NO_MARK = '\uffff';

  private static final int EXACT_DIGITS = 15;
  private static final int BLOCK = 8;
  private static final long ONES = 0x0101010101010101L;
  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private Decimals() {}

  static double parse(String text) {
    return parse(text, '.');
  }

  static double parse(String text, char mark) {
    return parse(withRoom(text), 0, text.length(), mark);
  }

  /** The characters, with the room after them that the short path reads. */
  static char[] withRoom(String text) {
    char[] chars = new char[text.length() + BLOCK];
    text.getChars(0, text.length(), chars, 0);
    return chars;
  }

  static double parse(char[] chars, int from, int to, char mark) {
    if (from == to) {
      return Double.NaN;
    }
    int minus = ((chars[from] ^ '-') - 1) >>> 31;
    int start = from + minus;
    int count = to - start;
    if (count == 0 || count > EXACT_DIGITS || to + BLOCK > chars.length) {
      return parseAny(chars, from, to, mark);
    }
    long block = block(chars, start, Math.min(count, BLOCK), mark);
    long digits = block >> 4;
    int marked = (int) block & 15;
    if (count > BLOCK) {
      long rest = block(chars, start + BLOCK, count - BLOCK, mark);
      int restMarked = (int) rest & 15;
      int restDigits = count - BLOCK - Math.min(restMarked, 1);
      digits = digits * (long) POWERS_OF_TEN[restDigits] + (rest >> 4);
      block |= marked > 0 && restMarked > 0 ? -1 : rest;
      marked = marked > 0 ? marked + restDigits : restMarked;
    }
    if (block < 0 || (count == 1 && marked == 1)) {
      return parseAny(chars, from, to, mark);
    }
    return (double) (digits * (1 - 2 * minus)) / POWERS_OF_TEN[Math.max(marked - 1, 0)];
  }

  /**
   * Converts up to eight digits with at most one mark among them.
   *
   * @return 16 times their value, plus the position of the mark from the end, counted from 1;
   *     negative if there is any other character
   */
  private static long block(char[] chars, int at, int count, char mark) {
    long even =
        chars[at]
            | (long) chars[at + 2] << 16
            | (long) chars[at + 4] << 32
            | (long) chars[at + 6] << 48;
    long odd =
        chars[at + 1]
            | (long) chars[at + 3] << 16
            | (long) chars[at + 5] << 32
            | (long) chars[at + 7] << 48;
    // One byte a character, the first one lowest; zeros come in at the front.
    long bytes = ((even | odd << 8) ^ (ONES * '0')) << (Long.SIZE - Byte.SIZE * count);
    long others = ((bytes + ONES * 0x76) >>> 7) & ONES;
    long wrong =
        ((even | odd) & 0xff80ff80ff80ff80L)
            | (others & (others - 1))
            | ((bytes & (others * 0xff)) ^ (others * ((mark ^ '0') & 0xff)));
    if (wrong != 0) {
      return -1;
    }
    long hasMark = -others >>> 63;
    long front = others - hasMark;
    bytes = (bytes & front) << 8 | (bytes & ~(front | others * 0xff));
    bytes = (bytes * (10 << 8 | 1)) >>> 8 & 0x00ff00ff00ff00ffL;
    bytes = (bytes * (100 << 16 | 1)) >>> 16 & 0x0000ffff0000ffffL;
    bytes = (bytes * (10_000L << 32 | 1)) >>> 32;
    return bytes << 4 | ((Long.numberOfLeadingZeros(others) >>> 3 & 7) + hasMark);
  }

  private static double parseAny(char[] chars, int from, int to, char mark) {
    if (mark == '.' && to - from > EXACT_DIGITS && isDecimal(chars, from, to)) {
      try {
        return JavaDoubleParser.parseDouble(chars, from, to - from) + 0.0;
      } catch (NumberFormatException word) {
        return Double.NaN;
      }
    }
    // The library also takes Java's literals (1d, 0x1p3), and is slow to refuse words.
    int start = chars[from] == '-' || chars[from] == '+' ? from + 1 : from;
    int end = skipDigits(chars, start, to);
    int point = end < to && chars[end] == mark && mark != NO_MARK ? end : -1;
    if (point >= 0) {
      end = skipDigits(chars, end + 1, to);
    }
    if (end - start == (point < 0 ? 0 : 1)) {
      return Double.NaN;
    }
    if (end + 1 < to && (chars[end] == 'e' || chars[end] == 'E')) {
      boolean signed = (chars[end + 1] == '-' || chars[end + 1] == '+') && end + 2 < to;
      end = skipDigits(chars, end + (signed ? 2 : 1), to);
    }
    if (end < to) {
      return Double.NaN;
    }
    // Adding zero makes -0.0 the zero that the short path gives.
    if (point < 0 || mark == '.') {
      return JavaDoubleParser.parseDouble(chars, from, to - from) + 0.0;
    }
    char[] pointed = Arrays.copyOfRange(chars, from, to);
    pointed[point - from] = '.';
    return JavaDoubleParser.parseDouble(pointed) + 0.0;
  }

  /** Whether a long cell starts and ends as a number in base ten does, which spares a full look. */
  private static boolean isDecimal(char[] chars, int from, int to) {
    return isDigit(chars[to - 1])
        && isDigit(chars[to - 7])
        && chars[from] <= '9'
        && (chars[from + 1] | chars[from + 2]) < 64
        && chars[from] > ' ';
  }

  private static boolean isDigit(char c) {
    return (char) (c - '0') <= 9;
  }

  private static int skipDigits(char[] chars, int from, int to) {
    int at = from;
    while (at < to && isDigit(chars[at])) {
      at++;
    }
    return at;
  }
}
