# Writes glmnet.tsv: data, formula, weights, lambda, L1 ratio, the error over five folds dealt in
# row order, and the coefficients. Run in this folder.
library(glmnet)
# glmnet scales the response, which changes its ridge part; this undoes that.
net <- function(x, y, w, lambda, ratio) {
  s <- sqrt(weighted.mean((y - weighted.mean(y, w))^2, w))
  l1 <- lambda * ratio / s
  l2 <- lambda * (1 - ratio)
  fit <- glmnet(x, y / s, weights = w, alpha = l1 / (l1 + l2), lambda = l1 + l2, thresh = 1e-24, maxit = 1e8)
  as.vector(coef(fit)) * s
}
cases <- list(
  list("boston", "medv ~ .", "-", 0.05, 1), list("boston", "medv ~ .", "-", 0.2, 0.5),
  list("boston", "medv ~ . - rad", "rad", 0.3, 1), list("boston", "medv ~ . - rad", "rad", 0.3, 0),
  list("hitters", "Salary ~ .", "-", 2, 1), list("carseats", "Sales ~ . + Price:Age", "-", 0.01, 0.9))
lines <- sapply(cases, function(case) {
  data <- read.csv(paste0("../../../../../../../examples/", case[[1]], ".csv"))
  fold <- ((seq_len(nrow(data)) - 1) %% 5)[complete.cases(data)]
  data <- na.omit(data)
  frame <- model.frame(as.formula(case[[2]]), data)
  x <- model.matrix(as.formula(case[[2]]), data)[, -1]
  y <- model.response(frame)
  w <- if (case[[3]] == "-") rep(1, nrow(x)) else data[[case[[3]]]]
  errors <- sapply(0:4, function(k) {
    b <- net(x[fold != k, ], y[fold != k], w[fold != k], case[[4]], case[[5]])
    sum((w * (y - cbind(1, x) %*% b)^2)[fold == k])
  })
  figures <- c(sum(errors) / sum(w), net(x, y, w, case[[4]], case[[5]]))
  paste(c(unlist(case), sprintf("%.12g", figures)), collapse = "\t")
})
writeLines(lines, "glmnet.tsv")
