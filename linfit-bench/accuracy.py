"""Prints the accuracy table of docs/performance.md. Usage, from the root: python linfit-bench/accuracy.py

Each figure is the number of correct digits of the worst coefficient, against the exact rational
solution for the doubles in the file. RSCRIPT names R's interpreter, if it is not Rscript.
"""
import json
import math
import os
import subprocess
import tempfile
import warnings
from fractions import Fraction

import numpy
import statsmodels.api as statsmodels
from sklearn.linear_model import LinearRegression

warnings.simplefilter("ignore")
random = numpy.random.default_rng(2027)


def cases():
    """Yields a name, the predictors, their highest power, and the response."""
    boston = numpy.loadtxt("examples/boston.csv", delimiter=",", skiprows=1)
    yield "Boston", boston[:, :-1], 1, boston[:, -1]
    z = random.normal(size=(100_000, 4))
    y = z.sum(1) + random.normal(size=len(z))
    yield "100,000 rows, well conditioned", z, 1, y
    yield "The same, in units from 1e-9 to 1e9", z * [1e-9, 1e-3, 1e3, 1e9], 1, y
    yield "The same, two columns within 1e-6", numpy.c_[z[:, :3], z[:, 0] + 1e-6 * z[:, 3]], 1, y
    u = random.uniform(size=(1000, 1))
    y = numpy.sin(3 * u[:, 0]) + random.normal(size=len(u)) / 100
    yield "Timestamps within a minute", 1.8e9 + 60 * u, 1, y
    yield "Timestamps within a day, and their square", 1.8e9 + numpy.rint(86_400 * u), 2, y
    yield "Raw powers up to 10 of x in 3 to 9", 3 + 6 * u, 10, y


def exact(x, degree, y):
    columns = [[Fraction(1)] * len(y)]
    columns += [[Fraction(v) ** k for v in column] for column in x.T for k in range(1, degree + 1)]
    columns.append([Fraction(v) for v in y])
    rows = [[sum(a * b for a, b in zip(left, right)) for right in columns] for left in columns[:-1]]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [pivot if k == i else [a - row[i] * b for a, b in zip(row, pivot)] for k, row in enumerate(rows)]
    return [row[-1] for row in rows]


def digits(estimates, truth):
    if any(value is None for value in estimates):
        return "drops a column"
    error = max(abs(Fraction(value) / right - 1) for value, right in zip(estimates, truth))
    return f"{max(0.0, -math.log10(max(error, 1e-16))):.1f}"


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


print("| Data | linfit | R `lm` | statsmodels | scikit-learn |\n|---|--:|--:|--:|--:|")
for name, x, degree, y in cases():
    names = [f"x{j}" for j in range(x.shape[1])]
    formula = "y ~ ." if degree == 1 else f"y ~ poly(x0, {degree}, raw = TRUE)"
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        numpy.savetxt(file.name, numpy.c_[x, y], "%.17g", ",", header=",".join(names + ["y"]), comments="")
        ours = json.loads(output("./linfit", "fit", file.name, formula, "--json"))["coefficients"]
        script = f'cat(sprintf("%.17g", coef(lm({formula}, read.csv(commandArgs(TRUE))))))'
        of_r = output(os.environ.get("RSCRIPT", "Rscript"), "-e", script, file.name).split()
    powers = numpy.column_stack([x ** k for k in range(1, degree + 1)])
    sklearn = LinearRegression().fit(powers, y)
    answers = [
        [coefficient["estimate"] for coefficient in ours],
        [None if value == "NA" else float(value) for value in of_r],
        statsmodels.OLS(y, statsmodels.add_constant(powers)).fit().params,
        [sklearn.intercept_, *sklearn.coef_],
    ]
    truth = exact(x, degree, y)
    print("|", name, "|", " | ".join(digits(answer, truth) for answer in answers), "|", flush=True)
