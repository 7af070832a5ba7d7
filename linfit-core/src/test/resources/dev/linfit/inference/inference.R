# Freezes R's answers for InferenceAgainstRTest. From this folder: Rscript inference.R > inference.tsv
suppressMessages({ library(sandwich); library(lmtest); library(car) })
# Table, formula, weights, clusters, and a hypothesis in words that car and linfit both read.
cases <- list(
  c("boston", "medv ~ .", "", "tax", "age = 0, indus + 2*rm = 7"),
  c("boston", "log(medv) ~ rm * lstat + poly(dis, 2)", "ptratio", "tax", "rm = lstat"),
  c("boston", "medv ~ 0 + rm + lstat", "", "rad", "rm = 5, lstat = -0.6"),
  c("boston", "medv ~ 0 + rm + lstat + nox", "dis", "tax", "rm = 5"),
  c("boston", "medv ~ rm + lstat + I(rm - lstat) + age", "", "zn", "age = 0.01"),
  c("boston", "medv ~ rm + lstat + crim", "zn", "tax", "crim = 0, rm = 8"),
  c("carseats", "Sales ~ ShelveLoc * Price + US + Age", "", "Education", "ShelveLocGood = 2*ShelveLocMedium"),
  c("carseats", "Sales ~ (ShelveLoc + Urban + Price)^2", "Income", "Age", "Price = -0.05, UrbanYes = 0"),
  c("credit", "Balance ~ Income + Limit + Student", "Cards", "Region", "StudentYes = 400"),
  c("airquality", "Temp ~ Wind + Solar.R", "", "Ozone", "Wind = -1"))
line <- function(key, ...) cat(key, sprintf("\t%.12g", c(...)), "\n", sep = "")
for (case in cases) {
  cat("model", case, sep = "\t"); cat("\n")
  all <- read.csv(sprintf("../../../../../../../examples/%s.csv", case[1]), stringsAsFactors = TRUE)
  formula <- as.formula(case[2])
  w <- if (case[3] == "") rep(1, nrow(all)) else all[[case[3]]]
  # To linfit a row of weight zero is not there; sandwich would count it.
  fitOn <- function(rows, f = formula)
    do.call(lm, list(f, all[rows, ], weights = if (case[3] != "") w[rows]))
  rows <- w > 0 & complete.cases(all[all.vars(terms(formula, data = all))])
  fit <- fitOn(rows)
  inference <- function(kind, fit, v, df) {
    b <- na.omit(coef(fit))
    table <- coeftest(fit, v, df)[names(b), ]
    line(paste(kind, "errors"), table[, 2])
    line(paste(kind, "p"), table[, 4])
    line(paste(kind, "lower"), b - qt(0.975, df) * table[, 2])
    wald <- function(h) {
      test <- linearHypothesis(fit, h, vcov. = v, singular.ok = TRUE)
      c(test$F[2], test$Df[2], pf(test$F[2], test$Df[2], df, lower.tail = FALSE))
    }
    slopes <- diag(length(b))[names(b) != "(Intercept)", ]
    line(paste(kind, "slopes"), if (nrow(slopes) <= df) wald(slopes) else c(NaN, nrow(slopes), NaN))
    line(paste(kind, "test"), wald(strsplit(case[5], ", ")[[1]]))
  }
  inference("classical", fit, vcov(fit, complete = FALSE), fit$df.residual)
  for (type in paste0("HC", 0:3)) inference(tolower(type), fit, vcovHC(fit, type), fit$df.residual)
  grouped <- rows & !is.na(all[[case[4]]])
  groups <- all[[case[4]]][grouped]
  inference("cluster", fitOn(grouped), vcovCL(fitOn(grouped), groups, "HC1"), length(unique(groups)) - 1)

  for (type in 1:2) {
    table <- if (type == 1) anova(fit) else suppressMessages(Anova(fit))
    table <- table[table$Df > 0 & rownames(table) != "Residuals", ]
    line(paste0("anova", type), table$Df, table$`Sum Sq`, table$`F value`, table$`Pr(>F)`)
  }
  labels <- attr(terms(fit), "term.labels")
  first <- function(k) fitOn(rows, reformulate(labels[1:k], formula[[2]], attr(terms(fit), "intercept") == 1))
  if (case[1] != "airquality")
    line("compare", unlist(anova(first(1), first(length(labels) - 1), fit)[2:3, c("Df", "Sum of Sq", "F", "Pr(>F)")]))

  # Under weights the tests are those of the same model with each row times the root of its weight.
  root <- sqrt(w[rows])
  x <- model.matrix(fit)[, !is.na(coef(fit))]
  rownames(x) <- NULL
  y <- unname(model.response(model.frame(fit)))
  e <- residuals(fit) * root
  line("quartiles", quantile(e))
  bp <- bptest(I(root * y) ~ 0 + I(root * x), varformula = ~ x[, colnames(x) != "(Intercept)"])
  line("breusch-pagan", bp$statistic, bp$parameter, bp$p.value)
  line("durbin-watson", dwtest(I(root * y) ~ 0 + I(root * x))$statistic)
  moment <- function(k) mean((e - mean(e))^k)
  line("jarque-bera", length(e) / 6 * (moment(3)^2 / moment(2)^3 + (moment(4) / moment(2)^2 - 3)^2 / 4))
  f <- fitted(fit)
  reset <- anova(lm(y ~ 0 + x, weights = root^2), lm(y ~ 0 + x + I(f^2) + I(f^3), weights = root^2))
  if (case[3] == "" && !anyNA(coef(fit))) stopifnot(all.equal(reset$F[2], unname(resettest(fit)$statistic)))
  line("reset", reset$F[2], reset$`Pr(>F)`[2])
  top <- order(-cooks.distance(fit))[1:5]
  line("influence", rbind(which(rows), f, residuals(fit), hatvalues(fit), rstandard(fit), rstudent(fit),
                          cooks.distance(fit), dffits(fit))[, top])
}
