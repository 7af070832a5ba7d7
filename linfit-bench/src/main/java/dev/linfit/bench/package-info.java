/** Times linfit and its peers on the same numbers, one after the other, and prints the ratios. */
@NullMarked
package dev.linfit.bench;

import org.jspecify.annotations.NullMarked;
