package dev.linfit.diagnostics;

/**
 * A fault of a fit that is both beyond chance and large enough to matter.
 *
 * @param code {@code unequal_variance}, {@code curvature}, {@code influential_rows}, {@code
 *     collinearity}, {@code capped_response} or {@code autocorrelation}
 * @param title a few words to head it with
 * @param size the figure that was held against the finding's threshold
 * @param message what was seen and how large it is, in whole sentences
 * @param advice the command or option to try next, likewise
 */
public record Finding(String code, String title, double size, String message, String advice) {
  @Override
  public String toString() {
    return title + ": " + message + " " + advice;
  }
}
