# Freezes R's numbers for the plots in plots.tsv. Run it from this folder: Rscript plots.R
read <- function(name) read.csv(file.path("../../../../../../../examples", paste0(name, ".csv")))
lines <- character()
put <- function(name, values) {
  lines <<- c(lines, paste(c(name, sprintf("%.12g", values)), collapse = "\t"))
}
boston <- read("boston")
credit <- read("credit")
some <- c(1, 2, 100, 253, 400, 505, 506)

fit <- lm(medv ~ ., boston, weights = dis)
residual <- weighted.residuals(fit)
standard <- rstandard(fit)
put("fitted", fitted(fit)[some])
put("residual", residual[some])
put("spread", sqrt(abs(standard))[some])
put("leverage", hatvalues(fit)[some])
normal <- qqnorm(standard, plot.it = FALSE)
put("qq.x", sort(normal$x)[some])
put("qq.y", sort(normal$y)[some])
quartiles <- quantile(standard, c(0.25, 0.75))
put("qq.line", c(mean(quartiles), diff(quartiles) / diff(qnorm(c(0.25, 0.75)))))
put("by.residual", order(-abs(residual))[1:3])
put("by.standard", order(-abs(standard))[1:3])
put("by.standard.x", normal$x[order(-abs(standard))[1:3]])
put("by.cook", order(-cooks.distance(fit))[1:3])
put("smooth", approx(lowess(fitted(fit), residual), xout = seq(5, 40, 5), ties = mean)$y)

band <- function(name, fit, rows) put(name, predict(fit, rows, interval = "confidence", level = 0.9))
limit <- seq(min(credit$Limit), max(credit$Limit), length.out = 3)
fit <- lm(log(Rating) ~ poly(Limit, 2) + log(Income) + Student + factor(Cards), credit)
band("numeric", fit, data.frame(Limit = limit, Income = mean(credit$Income), Student = "No", Cards = 2))
fit <- lm(Balance ~ Student * Income, credit, weights = Age)
band("factor", fit, data.frame(Student = c("No", "Yes"), Income = weighted.mean(credit$Income, credit$Age)))

alone <- function(formula, columns) {
  fit <- lm(formula, credit)
  cbind(coef(fit), confint(fit)[, 2] - coef(fit), summary(fit)$r.squared)[columns, , drop = FALSE]
}
put("alone", t(rbind(
  alone(Balance ~ poly(Age, 2), 2:3), alone(Balance ~ Income, 2), alone(Balance ~ Student, 2),
  alone(Balance ~ Income * Student, 4)
)))
writeLines(lines, "plots.tsv")
