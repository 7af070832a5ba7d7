package dev.linfit.data;

import dev.linfit.text.Numbers;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;

/** The one spelling of numbers, dates and logicals as levels, which all sources share. */
public final class Labels {
  private static final double LAST_DAY = 2_932_896; // 9999-12-31
  private static final double SECONDS_PER_DAY = 86_400;

  private Labels() {}

  /** The label of a value that is not missing. */
  public static String of(double value, Field.Type type) {
    if (type == Field.Type.LOGICAL) {
      return value == 0 ? "FALSE" : "TRUE";
    }
    if (type == Field.Type.DATE && value == Math.rint(value) && Math.abs(value) <= LAST_DAY) {
      return LocalDate.ofEpochDay((long) value).toString();
    }
    if (type == Field.Type.TIMESTAMP && Math.abs(value) <= LAST_DAY * SECONDS_PER_DAY) {
      double seconds = Math.floor(value);
      long micros = Math.round((value - seconds) * 1e6);
      return Instant.ofEpochSecond((long) seconds, micros * 1000).toString();
    }
    return Numbers.exact(value);
  }

  /** Labels {@code size} values from {@code offset} on. The result's codes start at 0. */
  public static Column.Text of(double[] values, int offset, int size, Field.Type type) {
    Dictionary dictionary = new Dictionary();
    Map<Double, Integer> known = new HashMap<>();
    int[] codes = new int[size];
    for (int i = 0; i < size; i++) {
      double value = values[offset + i];
      Integer code = known.get(value);
      if (code == null) {
        code = Double.isNaN(value) ? Column.Text.MISSING : dictionary.code(of(value, type));
        known.put(value, code);
      }
      codes[i] = code;
    }
    return dictionary.column(codes);
  }
}
