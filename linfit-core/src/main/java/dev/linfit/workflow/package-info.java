/**
 * The whole workflow as one result, and the numbers behind the plots: thinned clouds of points,
 * smooth lines, fitted curves and unadjusted slopes. Nothing here draws.
 */
@NullMarked
package dev.linfit.workflow;

import org.jspecify.annotations.NullMarked;
