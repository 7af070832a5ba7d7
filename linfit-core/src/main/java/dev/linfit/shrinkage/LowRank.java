package dev.linfit.shrinkage;

import dev.linfit.linalg.SymmetricEigen;
import java.util.Arrays;
import java.util.Optional;

/**
 * The leading eigenpairs of a correlation matrix of low rank, as with more columns than rows. With
 * R = F'F, the small FF' gives them: if FF'v = dv, then F'v / sqrt(d) is a unit eigenvector of R.
 */
final class LowRank {
  /** A pivot below this would cost the eigenvectors their orthogonality. */
  private static final double LEAST_PIVOT = 1e-4;

  /** With fewer columns than this for each independent one, nothing is saved. */
  private static final double WORTHWHILE = 1.25;

  private LowRank() {}

  /** As many eigenpairs as the rank; empty if the whole matrix had better be decomposed. */
  static Optional<SymmetricEigen> eigen(double[][] correlations, int rank) {
    return correlations.length < WORTHWHILE * rank
        ? Optional.empty()
        : pivotedCholesky(correlations, rank).map(factor -> eigenOf(factor, correlations.length));
  }

  private static SymmetricEigen eigenOf(double[][] factor, int size) {
    double[][] small = new double[factor.length][factor.length];
    for (int i = 0; i < factor.length; i++) {
      for (int k = 0; k <= i; k++) {
        small[i][k] = Vectors.dot(factor[i], factor[k], size);
        small[k][i] = small[i][k];
      }
    }
    SymmetricEigen inner = SymmetricEigen.of(small);
    double[][] vectors = new double[factor.length][size];
    for (int k = 0; k < vectors.length; k++) {
      double length = Math.sqrt(inner.values()[k]);
      for (int i = 0; i < factor.length; i++) {
        Vectors.addMultiple(vectors[k], inner.vectors()[k][i] / length, factor[i], size);
      }
    }
    return new SymmetricEigen(inner.values(), vectors);
  }

  /** The rows of F, each from the column with the most variance left. */
  private static Optional<double[][]> pivotedCholesky(double[][] correlations, int rank) {
    double[] left = new double[correlations.length];
    Arrays.fill(left, 1);
    double[][] factor = new double[rank][];
    for (int k = 0; k < rank; k++) {
      int pivot = 0;
      for (int j = 1; j < left.length; j++) {
        pivot = left[j] > left[pivot] ? j : pivot;
      }
      if (left[pivot] < LEAST_PIVOT) {
        return Optional.empty();
      }
      double[] row = correlations[pivot].clone();
      for (int i = 0; i < k; i++) {
        Vectors.addMultiple(row, -factor[i][pivot], factor[i], row.length);
      }
      double length = Math.sqrt(left[pivot]);
      for (int j = 0; j < row.length; j++) {
        row[j] /= length;
        left[j] -= row[j] * row[j];
      }
      factor[k] = row;
    }
    return Optional.of(factor);
  }
}
