/**
 * Inference beyond the classical summary: robust and clustered covariances, tests of linear
 * hypotheses, analysis of variance, and models side by side.
 */
@NullMarked
package dev.linfit.inference;

import org.jspecify.annotations.NullMarked;
