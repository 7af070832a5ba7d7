package dev.linfit.workflow;

/** A line through points, along rising x. */
public record Line(double[] x, double[] y) {}
