/**
 * Cross-validation and learning curves. One pass sums the moments of every fold, and a training
 * fold is a merge of the others. Only what is learned from rows and changes the fit, such as a fill
 * or a cut-off, makes each training fold read its rows again.
 */
@NullMarked
package dev.linfit.validation;

import org.jspecify.annotations.NullMarked;
