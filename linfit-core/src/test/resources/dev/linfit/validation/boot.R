# Writes boot.tsv: data, formula, and the leave-one-out error by boot's cv.glm. Run in this folder.
library(boot)
cases <- list(
  c("boston", "medv ~ ."), c("boston", "medv ~ poly(lstat, 6)"), c("boston", "log(medv) ~ rm * log(lstat)"),
  c("boston", "medv ~ 0 + poly(lstat, 2)"), c("boston", "medv ~ I(scale(rm)^2)"),
  c("auto", "mpg ~ poly(horsepower, 10)"), c("carseats", "Sales ~ ShelveLoc * Price + US"),
  c("hitters", "Salary ~ ."))
lines <- sapply(cases, function(case) {
  data <- na.omit(read.csv(paste0("../../../../../../../examples/", case[1], ".csv")))
  formula <- as.formula(case[2])
  # scale() inside I() is not frozen for prediction by R, so that case is refitted by hand.
  error <- if (grepl("scale", case[2])) mean(sapply(seq_len(nrow(data)), function(i) {
    z <- ((data$rm - mean(data$rm[-i])) / sd(data$rm[-i]))^2
    (data$medv[i] - sum(coef(lm(data$medv[-i] ~ z[-i])) * c(1, z[i])))^2
  })) else cv.glm(data, do.call(glm, list(formula, data = quote(data))))$delta[1]
  sprintf("%s\t%s\t%.15g", case[1], case[2], error)
})
writeLines(lines, "boot.tsv")
