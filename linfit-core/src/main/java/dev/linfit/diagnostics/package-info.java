/**
 * Checks of a fit's assumptions: tests on the residuals, the influence of each row, and findings
 * that say in words what is large enough to matter.
 */
@NullMarked
package dev.linfit.diagnostics;

import org.jspecify.annotations.NullMarked;
