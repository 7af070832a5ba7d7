package dev.linfit.inference;

import dev.linfit.data.Column;
import dev.linfit.data.InputException;
import dev.linfit.design.Input;
import dev.linfit.design.Tile;
import dev.linfit.model.Projector;
import dev.linfit.text.Numbers;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sum of the scores in each cluster. Rows may come in any order. */
final class ClusterScores extends ProjectedPass<ClusterScores> {
  private static final long serialVersionUID = 1L;

  /**
   * What a cluster takes beside its sums: an entry of the map, a short label and an array header.
   */
  private static final int OVERHEAD_BYTES = 128;

  /** The readers and their cache may take the rest. */
  private static final int HEAP_SHARE = 3;

  private final Input column;
  private final int limit;
  private final Map<String, double[]> sums = new LinkedHashMap<>();
  private transient String @Nullable [] labels;
  private transient double @Nullable [] @Nullable [] byCode;

  ClusterScores(Fitted fitted, Input column, int limit) {
    super(fitted);
    this.column = column;
    this.limit = limit;
  }

  /** The most clusters that a heap of so many bytes has room for. */
  static int limit(int rank, long heap) {
    return (int)
        Math.min(1 << 29, heap / HEAP_SHARE / (OVERHEAD_BYTES + (long) Double.BYTES * rank));
  }

  @Override
  protected void add(Tile tile, Projector projected) {
    Column.Text text = tile.text(tile.position(column));
    double[] @Nullable [] known = byCode;
    if (known == null || text.labels() != labels) {
      labels = text.labels();
      known = new double[labels.length][];
      byCode = known;
    }
    double[] factors = scoreFactors(tile, projected);
    double[][] whitened = projected.whitened();
    int[] codes = text.codes();
    int size = tile.size();
    double[][] targets = new double[size][];
    for (int r = 0; r < size; r++) {
      double[] sum = known[codes[r]];
      if (sum == null) {
        sum = sums.computeIfAbsent(text.labels()[codes[r]], label -> new double[whitened.length]);
        known[codes[r]] = sum;
      }
      targets[r] = sum;
    }
    requireRoom();
    int k = 0;
    for (; k + 4 <= whitened.length; k += 4) {
      addFour(whitened, k, factors, targets);
    }
    for (; k < whitened.length; k++) {
      for (int r = 0; r < size; r++) {
        targets[r][k] += factors[r] * whitened[k][r];
      }
    }
  }

  /** Four coordinates at a time share the look-up of a row's cluster. */
  private static void addFour(double[][] whitened, int k, double[] factors, double[][] targets) {
    double[] a = whitened[k];
    double[] b = whitened[k + 1];
    double[] c = whitened[k + 2];
    double[] d = whitened[k + 3];
    for (int r = 0; r < targets.length; r++) {
      double[] sum = targets[r];
      double factor = factors[r];
      sum[k + 3] += factor * d[r];
      sum[k + 2] += factor * c[r];
      sum[k + 1] += factor * b[r];
      sum[k] += factor * a[r];
    }
  }

  @Override
  public void finish() {
    super.finish();
    labels = null;
    byCode = null;
  }

  @Override
  public void merge(ClusterScores later) {
    for (Map.Entry<String, double[]> cluster : later.sums.entrySet()) {
      double[] theirs = cluster.getValue();
      double[] sum = sums.putIfAbsent(cluster.getKey(), theirs);
      for (int k = 0; sum != null && k < sum.length; k++) {
        sum[k] += theirs[k];
      }
      requireRoom();
    }
  }

  private void requireRoom() {
    if (sums.size() > limit) {
      throw new InputException(
          "column '%s' has more than %s, which is all that Java's heap has room for with %s; give it more, as with JAVA_OPTS=-Xmx%sm, or use --se hc1 if each row is its own cluster"
              .formatted(
                  column.name(),
                  Numbers.count(limit, "cluster"),
                  Numbers.count(fitted.rank(), "coefficient"),
                  8 * (Runtime.getRuntime().maxMemory() >> 20)));
    }
  }

  int count() {
    return sums.size();
  }

  /** The cross-products of the clusters' sums. */
  CrossProducts meat() {
    CrossProducts meat = new CrossProducts(fitted.rank());
    double[][] columns = meat.columns(Tile.ROWS);
    int rows = 0;
    for (double[] sum : sums.values()) {
      for (int k = 0; k < sum.length; k++) {
        columns[k][rows] = sum[k];
      }
      if (++rows == Tile.ROWS) {
        meat.add(rows, fitted.kernel());
        rows = 0;
      }
    }
    meat.add(rows, fitted.kernel());
    meat.finish();
    return meat;
  }
}
