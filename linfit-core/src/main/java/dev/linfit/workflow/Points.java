package dev.linfit.workflow;

/**
 * Rows as points. Up to {@value #MOST_EXACT} rows each have their own; more are thinned, so that
 * each point is a real row that stands for those close to it.
 *
 * @param counts how many rows each point stands for
 */
public record Points(double[] x, double[] y, long[] counts) {
  /** The most rows that are drawn one by one. */
  public static final int MOST_EXACT = 4000;

  /** The number of rows that the points stand for. */
  public long rows() {
    long rows = 0;
    for (long count : counts) {
      rows += count;
    }
    return rows;
  }
}
