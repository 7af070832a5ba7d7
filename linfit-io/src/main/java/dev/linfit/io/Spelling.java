package dev.linfit.io;

import java.util.Arrays;

/** The bytes of a cell, kept to know the cell when it comes again. Short ones take no loop. */
final class Spelling {
  /** Is no cell. */
  static final Spelling NONE = new Spelling(-1, 0, 0, new byte[0]);

  private static final long MIXER = 0x9e3779b97f4a7c15L;

  private final int length;
  private final long head;
  private final long tail;
  private final byte[] middle;

  private Spelling(int length, long head, long tail, byte[] middle) {
    this.length = length;
    this.head = head;
    this.tail = tail;
    this.middle = middle;
  }

  Spelling(byte[] bytes, int from, int to) {
    this(
        to - from,
        head(bytes, from, to),
        tail(bytes, from, to),
        to - from > 2 * Long.BYTES
            ? Arrays.copyOfRange(bytes, from + Long.BYTES, to - Long.BYTES)
            : NONE.middle);
  }

  boolean is(byte[] bytes, int from, int to) {
    return length == to - from
        && head == head(bytes, from, to)
        && tail == tail(bytes, from, to)
        && (middle.length == 0
            || Arrays.equals(bytes, from + Long.BYTES, to - Long.BYTES, middle, 0, middle.length));
  }

  static int hash(byte[] bytes, int from, int to) {
    long hash = head(bytes, from, to) * MIXER + tail(bytes, from, to);
    for (int at = from + Long.BYTES; at < to - Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft(hash, 23) * MIXER + Words.at(bytes, at);
    }
    return (int) (((hash ^ (hash >>> 32)) * MIXER) >>> 40);
  }

  /** The first eight bytes, or all. Java shifts by less than 64, hence the two steps. */
  private static long head(byte[] bytes, int from, int to) {
    int half = Math.min(to - from, Long.BYTES) * Byte.SIZE / 2;
    return Words.at(bytes, from) & ~(-1L << half << half);
  }

  /** The last eight bytes; zero if the head holds them all. */
  private static long tail(byte[] bytes, int from, int to) {
    int beyond = Math.max(0, to - from - Long.BYTES);
    return Words.at(bytes, from + beyond) & (-beyond >> 31);
  }
}
