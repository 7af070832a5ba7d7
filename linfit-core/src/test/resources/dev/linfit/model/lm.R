# Freezes R's answers for FormulaAgainstRTest. From this folder: Rscript lm.R > lm.tsv
cases <- list(
  boston = c(
    "medv ~ .", "medv ~ 1", "medv ~ (rm + lstat + dis + nox)^3 - rm:dis", "medv ~ rm:lstat + lstat + rm",
    "medv ~ -1 + rm + I(rm^2)", "medv ~ I(lstat^2) + lstat", "medv ~ poly(crim, 5) * chas",
    "medv ~ poly(log(lstat), degree = 3) + poly(rm, 1)", "medv ~ poly(scale(tax), 2, raw = TRUE)",
    "sqrt(medv) ~ log2(dis) + log10(tax) + log1p(zn) + exp(nox) + abs(rm - 6) + log(age, 3)",
    "scale(log(medv)) ~ scale(lstat) + I(scale(lstat)^3) + scale(age, center = FALSE)",
    "medv ~ I(rm * lstat/100) + I(-rm^2) + I(1/dis) + I(tax/1e+05) + I((rm - 6)^2)",
    "medv ~ I(rm > 6 & lstat <= 10) * dis + I(!(chas == 1) | age != 100)", "I(medv > 25) ~ rm",
    "medv ~ factor(rad) * lstat", "medv ~ 0 + factor(chas):rm + factor(rad)", "medv ~ factor(rad %% 3)",
    "medv ~ relevel(factor(rad), ref = \"24\")", "medv ~ 0 + I(rm > 6) + lstat", "medv ~ rm + lstat + I(rm - lstat) + age",
    "medv ~ (rm + lstat + I(rm + lstat)) * dis", "medv ~ factor(tax) + rm", "medv ~ factor(tax) + factor(zn) + rm"),
  carseats = c(
    "Sales ~ ShelveLoc * Urban * US", "Sales ~ ShelveLoc:Urban", "Sales ~ 0 + ShelveLoc:Urban", "Sales ~ ShelveLoc/Urban/Price",
    "Sales ~ (ShelveLoc + US)/Price", "Sales ~ US + (Price + Age) %in% US", "Sales ~ 0 + Price + ShelveLoc + US",
    "Sales ~ Price:ShelveLoc + Price:US", "Sales ~ Price + Price:ShelveLoc", "Sales ~ ShelveLoc:poly(Price, 2)",
    "Sales ~ ShelveLoc/(Price + I(Price^2))", "Sales ~ 0 + ShelveLoc * Price", "Sales ~ US * Price - US",
    "Sales ~ I(ShelveLoc == \"Good\") + relevel(US, \"Yes\")", "Sales ~ .^2 - ShelveLoc:Age", "Sales ~ Price - 1 + 1"),
  airquality = c("log(Ozone) ~ .", "Ozone ~ poly(Wind, 2) + factor(Month)"))
for (name in names(cases)) for (text in cases[[name]]) {
  data <- read.csv(sprintf("../../../../../../../examples/%s.csv", name), stringsAsFactors = TRUE)
  # linfit learns poly() on the rows used, so R is given those rows alone.
  data <- na.omit(data[all.vars(terms(as.formula(text), data = data))])
  fit <- lm(as.formula(text), data)
  errors <- sqrt(diag(vcov(fit)))
  cat(sprintf("model\t%s\t%s\t%.17g\t%.17g\t%.17g\n", name, text, sigma(fit), AIC(fit), BIC(fit)))
  cat(sprintf("%s\t%.17g\t%.17g\n", names(coef(fit)), coef(fit), errors), sep = "")
}
