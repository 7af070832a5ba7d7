package dev.linfit.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Arrays;

/** Plain numbers, such as {@code -12.5} and {@code 1e-7}, correctly rounded. NaN for all else. */
final class Decimals {
  /** Stands for the decimal mark where only whole numbers are plain. */
  static final char NO_MARK = '\uffff';

  /** Up to 15 digits are a double exactly, as is a power of ten, so their quotient rounds once. */
  private static final int EXACT_DIGITS = 15;

  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private Decimals() {}

  static double parse(String text) {
    return parse(text.toCharArray(), 0, text.length(), '.');
  }

  static double parse(char[] chars, int from, int to, char mark) {
    if (from == to) {
      return Double.NaN;
    }
    int minus = chars[from] == '-' ? 1 : 0;
    int start = from + minus;
    if (to - start > EXACT_DIGITS) {
      return parseLong(chars, from, to, mark);
    }
    long digits = 0;
    int point = -1;
    for (int at = start; at < to; at++) {
      char digit = (char) (chars[at] - '0');
      if (digit <= 9) {
        digits = 10 * digits + digit;
      } else if (chars[at] == mark && point < 0) {
        point = at;
      } else {
        return parseLong(chars, from, to, mark);
      }
    }
    if (to - start == (point < 0 ? 0 : 1)) {
      return Double.NaN;
    }
    // The sign is a factor, since a branch on it cannot be predicted.
    return (double) (digits * (1 - 2 * minus)) / POWERS_OF_TEN[point < 0 ? 0 : to - point - 1];
  }

  private static double parseLong(char[] chars, int from, int to, char mark) {
    // The library also takes Java's literals (1d, 0x1p3), and is slow to refuse words.
    int start = chars[from] == '-' || chars[from] == '+' ? from + 1 : from;
    int end = skipDigits(chars, start, to);
    int point = end < to && chars[end] == mark ? end : -1;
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
    if (point < 0 || mark == '.') {
      return JavaDoubleParser.parseDouble(chars, from, to - from);
    }
    char[] pointed = Arrays.copyOfRange(chars, from, to);
    pointed[point - from] = '.';
    return JavaDoubleParser.parseDouble(pointed);
  }

  private static int skipDigits(char[] chars, int from, int to) {
    int at = from;
    while (at < to && (char) (chars[at] - '0') <= 9) {
      at++;
    }
    return at;
  }
}
