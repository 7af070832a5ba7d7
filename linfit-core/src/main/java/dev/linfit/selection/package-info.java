/**
 * The choice of terms: stepwise searches and exact best subset. A search works on the moments of
 * the largest model and never reads a row.
 */
@NullMarked
package dev.linfit.selection;

import org.jspecify.annotations.NullMarked;
