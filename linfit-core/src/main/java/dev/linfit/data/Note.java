package dev.linfit.data;

import java.io.Serializable;

/**
 * Something done or withheld that the user should know of.
 *
 * @param code a stable name for programs, such as {@code rows_dropped}
 * @param message a sentence for people, with counts and names
 */
public record Note(String code, String message) implements Serializable {
  @Override
  public String toString() {
    return "Note: " + message;
  }
}
