# Freezes R's answers for ExploreAgainstRTest. From this folder: Rscript explore.R > explore.tsv
# A case is a line "case, command, table, ...", and then lines of a name and its figures.
load <- function(name) read.csv(sprintf("../../../../../../../examples/%s.csv", name), stringsAsFactors = TRUE)
case <- function(...) cat(paste("case", ..., sep = "\t"), "\n", sep = "")
line <- function(name, figures) cat(paste(c(name, sprintf("%.15g", figures)), collapse = "\t"), "\n", sep = "")

for (name in c("airquality", "credit", "hitters")) {
  numbers <- Filter(is.numeric, load(name))
  case("describe", name)
  for (column in names(numbers)) {
    x <- numbers[[column]]
    line(column, c(sum(is.na(x)), mean(x, na.rm = TRUE), sd(x, na.rm = TRUE), quantile(x, na.rm = TRUE)))
  }
  complete <- na.omit(numbers)
  case("cor", name)
  for (column in names(complete)) line(column, cor(complete)[column, ])
  case("cluster", name)
  tree <- hclust(as.dist(1 - cor(complete)), "complete")
  for (k in seq_along(complete)) line(k, cutree(tree, k))
  case("pca", name)
  pca <- prcomp(complete, scale. = TRUE)
  for (k in seq_along(pca$sdev)) {
    sign <- sign(pca$rotation[which.max(abs(pca$rotation[, k])), k])
    line(paste0("PC", k), c(pca$sdev[k], pca$sdev[k]^2 / ncol(complete), sign * pca$x[1, k], sign * pca$rotation[, k]))
  }
}

for (given in list(
  c("boston", "medv ~ .", "-"), c("hitters", "Salary ~ .", "-"), c("credit", "Balance ~ .", "-"),
  c("boston", "medv ~ poly(lstat, 3) + factor(rad) + tax + log(dis)", "age"),
  c("carseats", "Sales ~ ShelveLoc * Price + US * Urban + Advertising", "-"),
  c("boston", "medv ~ rm + I(rm^2) + I(rm^3) + lstat + rm:lstat", "-"))) {
  data <- load(given[1])
  w <- if (given[3] == "-") rep(1, nrow(data)) else data[[given[3]]]
  vif <- suppressMessages(car::vif(lm(as.formula(given[2]), data, weights = w)))
  if (!is.matrix(vif)) vif <- cbind(vif, 1, sqrt(vif))
  case("vif", given[1], given[2], given[3])
  for (term in rownames(vif)) line(term, c(vif[term, 2], vif[term, 1], vif[term, 3]^2))
}

for (name in c("boston", "hitters")) {
  data <- na.omit(load(name))
  formula <- c(boston = "medv ~ .", hitters = "Salary ~ .")[name]
  first <- fit <- lm(as.formula(formula), data)
  case("prune", name, formula)
  while (max(car::vif(fit)) > 5) {
    worst <- names(which.max(car::vif(fit)))
    line(worst, max(car::vif(fit)))
    fit <- update(fit, paste(". ~ . -", worst))
  }
  loo <- function(fit) mean((resid(fit) / (1 - hatvalues(fit)))^2)
  line("cost", c(summary(first)$r.squared, summary(fit)$r.squared, loo(first), loo(fit)))
}

for (rule in c("mean", "median")) {
  data <- load("airquality")
  data <- data[!is.na(data$Ozone), ]
  data$Solar.R[is.na(data$Solar.R)] <- get(rule)(data$Solar.R, na.rm = TRUE)
  data <- data[data$Wind <= quantile(data$Wind, 0.9), ]
  case("fit", "airquality", rule)
  fit <- lm(Ozone ~ scale(Solar.R) + scale(log(Wind)) * scale(Temp), data)
  line("estimates", coef(fit))
  line("errors", sqrt(diag(vcov(fit))))
  case("prepare", "airquality", rule)
  line("Ozone", data$Ozone[1:8])
  for (column in names(data)[-1]) line(column, scale(data[[column]])[1:8])
}
