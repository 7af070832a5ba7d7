/** Results as pictures. This module draws what it is given and computes no statistics. */
@NullMarked
package dev.linfit.report;

import org.jspecify.annotations.NullMarked;
