#!/bin/sh
# How the files here were made, in this folder, by the release that wrote format version 1.
root=../../../../../..
head -n 13 $root/examples/carseats.csv >rows.csv
save() {
  name=$1 command=$2
  shift 2
  $root/linfit "$command" $root/examples/carseats.csv "$@" --save "$name.json" >/dev/null
  [ "$name" = lasso ] && interval=none || interval=prediction
  $root/linfit predict "$name.json" rows.csv --interval $interval >"$name.csv"
}
save functions fit 'sqrt(Sales) ~ relevel(ShelveLoc, ref = "Good") * log(Price) + poly(Age, 2) + I(Income > 70)'
save cleaned fit 'Sales ~ Price + Income + US' --missing median --trim Price --standardize --weights Age --se hc3
save clustered fit 'Sales ~ Price + CompPrice' --cluster Education --test 'Price + CompPrice = 0'
save aliased fit 'Sales ~ poly(Price, 6, raw = TRUE) + Age + Income + I(Age + Income)'
save selected select 'Sales ~ .'
save lasso lasso 'Sales ~ .' --lambda 0.1
