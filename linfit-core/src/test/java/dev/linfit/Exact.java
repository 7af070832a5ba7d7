package dev.linfit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** Weighted least squares in 250 digits, by the normal equations: the truth for accuracy tests. */
public final class Exact {
  public static final MathContext DIGITS = new MathContext(250);

  /** The model columns and the response. */
  public final BigDecimal[][] x;

  public final BigDecimal[] y;
  public final BigDecimal[] weights;

  /** The inverse of X'WX. */
  public final BigDecimal[][] inverse;

  public final BigDecimal[] estimates;
  public final BigDecimal[] residuals;
  public final BigDecimal rss;

  public Exact(BigDecimal[][] columns, double[] response) {
    this(columns, response, null);
  }

  public Exact(BigDecimal[][] columns, double[] response, double[] rowWeights) {
    int p = columns.length;
    x = columns;
    y = column(response);
    weights = rowWeights == null ? ones(y.length) : column(rowWeights);
    BigDecimal[][] gram = new BigDecimal[p][p];
    BigDecimal[] right = new BigDecimal[p];
    for (int i = 0; i < p; i++) {
      BigDecimal[] weighted = times(x[i], weights);
      for (int j = 0; j <= i; j++) {
        gram[i][j] = dot(weighted, x[j]);
        gram[j][i] = gram[i][j];
      }
      right[i] = dot(weighted, y);
    }
    inverse = invert(gram);
    estimates = new BigDecimal[p];
    Arrays.setAll(estimates, i -> dot(inverse[i], right).round(DIGITS));
    residuals = new BigDecimal[y.length];
    Arrays.setAll(residuals, r -> y[r].subtract(dot(row(r), estimates), DIGITS));
    rss = dot(times(residuals, weights), residuals).round(DIGITS);
  }

  public double standardError(int j) {
    return variance().multiply(inverse[j][j]).sqrt(MathContext.DECIMAL128).doubleValue();
  }

  public BigDecimal variance() {
    return rss.divide(BigDecimal.valueOf(y.length - x.length), DIGITS);
  }

  public BigDecimal[] row(int r) {
    return Arrays.stream(x).map(column -> column[r]).toArray(BigDecimal[]::new);
  }

  /** row' inverse(X'WX) row. */
  public BigDecimal unitLeverage(BigDecimal[] row) {
    return dot(row, Arrays.stream(inverse).map(line -> dot(line, row)).toArray(BigDecimal[]::new))
        .round(DIGITS);
  }

  public static BigDecimal[] column(double[] values) {
    return Arrays.stream(values).mapToObj(BigDecimal::new).toArray(BigDecimal[]::new);
  }

  public static BigDecimal[] ones(int rows) {
    BigDecimal[] ones = new BigDecimal[rows];
    Arrays.fill(ones, BigDecimal.ONE);
    return ones;
  }

  /** The intercept and the exact powers of a column, up to a degree. */
  public static BigDecimal[][] powers(double[] values, int degree) {
    BigDecimal[][] powers = new BigDecimal[degree + 1][];
    Arrays.setAll(powers, k -> k == 0 ? ones(values.length) : times(powers[k - 1], column(values)));
    return powers;
  }

  public static BigDecimal[] times(BigDecimal[] a, BigDecimal[] b) {
    BigDecimal[] product = new BigDecimal[a.length];
    Arrays.setAll(product, i -> a[i].multiply(b[i]));
    return product;
  }

  public static BigDecimal dot(BigDecimal[] a, BigDecimal[] b) {
    BigDecimal sum = BigDecimal.ZERO;
    for (int i = 0; i < a.length; i++) {
      sum = sum.add(a[i].multiply(b[i]));
    }
    return sum;
  }

  /** Gauss-Jordan elimination in place, which needs no pivoting on a positive definite matrix. */
  private static BigDecimal[][] invert(BigDecimal[][] a) {
    for (int k = 0; k < a.length; k++) {
      BigDecimal pivot = a[k][k];
      a[k][k] = BigDecimal.ONE;
      for (int j = 0; j < a.length; j++) {
        a[k][j] = a[k][j].divide(pivot, DIGITS);
      }
      for (int i = 0; i < a.length; i++) {
        if (i != k) {
          BigDecimal factor = a[i][k];
          a[i][k] = BigDecimal.ZERO;
          for (int j = 0; j < a.length; j++) {
            a[i][j] = a[i][j].subtract(factor.multiply(a[k][j]), DIGITS);
          }
        }
      }
    }
    return a;
  }
}
