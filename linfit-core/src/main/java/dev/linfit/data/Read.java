package dev.linfit.data;

import java.io.Serializable;

/**
 * One column that a pass asks for, and the form in which it wants the cells.
 *
 * @param column the position in the schema
 * @param form the form of the cells
 */
public record Read(int column, Form form) implements Serializable {
  /** The forms in which every source can deliver every column. */
  public enum Form {
    /** By the column's type: text for a text column, else numbers. Stray words are refused. */
    VALUES,
    /**
     * Text for use as levels: a number, date or logical is spelled by {@link Labels#of}, so that
     * {@code 1.0} and {@code 1} are one level, and a word among numbers stands as it is.
     */
    LABELS,
    /**
     * Text as the source wrote it, so that {@code 007} keeps its zeros. From a column of numbers it
     * serves for copying only, and its labels need not be distinct.
     */
    VERBATIM
  }

  public static Read values(int column) {
    return new Read(column, Form.VALUES);
  }
}
