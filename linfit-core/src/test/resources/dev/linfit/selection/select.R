# Freezes R's answers for SelectionAgainstRTest. From this folder: Rscript select.R > select.tsv
# A case is a line "case, table, formula, weights, method, criterion", and then its steps or sizes.
load <- function(name) na.omit(read.csv(sprintf("../../../../../../../examples/%s.csv", name), stringsAsFactors = TRUE))
line <- function(...) cat(paste(sapply(list(...), function(x) if (is.numeric(x)) sprintf("%.15g", x) else x), collapse = "\t"), "\n", sep = "")

# Moves by partial F tests, with R's own rule for which terms may move.
by_p <- function(fit, scope, method) {
  fits <- list(fit)
  repeat {
    move <- NULL
    if (method != "forward" && length(drop.scope(fit))) {
      tests <- drop1(fit, test = "F")[-1, ]
      if (max(tests$`Pr(>F)`) >= 0.05) move <- paste("-", rownames(tests)[which.max(tests$`Pr(>F)`)])
    }
    if (is.null(move) && method != "backward" && length(add.scope(fit, scope))) {
      tests <- add1(fit, scope, test = "F")[-1, ]
      if (min(tests$`Pr(>F)`) < 0.05) move <- paste("+", rownames(tests)[which.min(tests$`Pr(>F)`)])
    }
    if (is.null(move)) return(fits)
    fit <- update(fit, paste(". ~ .", move))
    fits <- c(fits, list(fit))
  }
}

stepwise <- list(
  c("boston", "medv ~ .", "-"), c("hitters", "Salary ~ .", "-"), c("credit", "Balance ~ .", "Age"),
  c("carseats", "Sales ~ (Price + ShelveLoc + US + Age + Income)^2", "-"),
  c("boston", "log(medv) ~ poly(lstat, 3) + factor(rad) + rm * chas + age + indus", "dis"))
for (case in stepwise) for (method in c("forward", "backward", "both")) for (criterion in c("p", "aic", "bic")) {
  data <- load(case[1])
  w <- if (case[3] == "-") rep(1, nrow(data)) else data[[case[3]]]
  scope <- formula(terms(as.formula(case[2]), data = data[names(data) != case[3]], simplify = TRUE))
  first <- lm(if (method == "backward") scope else update(scope, . ~ 1), data, weights = w)
  fits <- if (criterion == "p") by_p(first, scope, method) else
    step(first, scope, direction = method, k = if (criterion == "aic") 2 else log(nrow(data)),
         trace = 0, keep = function(fit, aic) list(fit = fit))$keep
  line("case", case[1], case[2], case[3], method, criterion)
  for (i in seq_along(fits)[-1]) {
    before <- fits[[i - 1]]; after <- fits[[i]]
    added <- setdiff(labels(terms(after)), labels(terms(before)))
    test <- if (length(added)) anova(before, after) else anova(after, before)
    line(if (length(added)) "add" else "remove", c(added, setdiff(labels(terms(before)), labels(terms(after))))[1],
         deviance(after), test$F[2], test$`Pr(>F)`[2],
         switch(criterion, p = test$`Pr(>F)`[2], aic = AIC(after), bic = BIC(after)))
  }
}

for (case in list(c("boston", "medv ~ .", "-"), c("hitters", "Salary ~ .", "-"), c("boston", "crim ~ .", "dis")))
  for (criterion in c("cp", "adj-r2")) {
    data <- load(case[1])
    w <- if (case[3] == "-") rep(1, nrow(data)) else data[[case[3]]]
    data <- as.data.frame(data.matrix(data[names(data) != case[3]]))
    best <- summary(leaps::regsubsets(as.formula(case[2]), data, nvmax = 99, weights = w))
    line("case", case[1], case[2], case[3], "exhaustive", criterion)
    for (i in seq_along(best$rss))
      line(paste(colnames(best$which)[best$which[i, ]][-1], collapse = " "), best$rss[i], best$rsq[i],
           if (criterion == "cp") best$cp[i] else best$adjr2[i])
  }
