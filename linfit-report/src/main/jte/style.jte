<style>
@raw
:root { color-scheme: light; --ink: #1f2933; --muted: #59636e; --line: #e4e7eb; --wash: #f4f6f8; --blue: #0072b2; }
* { box-sizing: border-box; }
html { -webkit-text-size-adjust: 100%; text-size-adjust: 100%; }
body {
  max-width: 1160px; margin: 0 auto; padding: 0 24px; color: var(--ink); background: var(--wash);
  font: 16px/1.5 -apple-system, "Segoe UI", Roboto, "Liberation Sans", Arial, sans-serif; overflow-wrap: break-word;
}
h1, code, .code { font-family: ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; }
header { padding: 28px 0 16px; }
header p { margin: 0; color: var(--muted); }
header .kind { color: var(--blue); font-size: 13px; font-weight: 700; letter-spacing: .08em; text-transform: uppercase; }
h1 { margin: 2px 0; font-size: 28px; line-height: 1.25; }
nav { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 14px; }
nav a { padding: 4px 12px; border: 1px solid var(--line); border-radius: 16px; background: #fff; color: var(--blue); font-size: 14px; text-decoration: none; }
nav a:hover { border-color: var(--blue); }
section { margin-bottom: 18px; padding: 20px 24px; border: 1px solid var(--line); border-radius: 10px; background: #fff; }
h2 { margin: 0 0 10px; font-size: 21px; }
h3 { margin: 14px 0 6px; font-size: 16px; }
section p { max-width: 52em; margin: 8px 0; }
ul { margin: 6px 0; padding-left: 20px; }
li { margin-bottom: 5px; }
li::marker { color: var(--blue); }
.code { padding: 1px 4px; border-radius: 4px; background: var(--wash); font-size: .87em; }
.code, .whole { white-space: nowrap; }
.flag { color: #b34700; font-weight: 700; white-space: nowrap; }
.note, .skipped { padding: 6px 12px; border-left: 3px solid #e69f00; background: #fdf7ea; font-size: 14px; }
.skipped { border-color: #b4bcc5; background: var(--wash); font-size: inherit; }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 10px; margin: 12px 0; }
dl div { padding: 8px 14px; border-radius: 8px; background: var(--wash); }
dt { color: var(--muted); font-size: 13px; }
dd { margin: 0; font-size: 21px; font-weight: 700; }
/* A table too wide for its half takes the whole row. */
.columns { display: flex; flex-wrap: wrap; gap: 0 22px; }
.columns > div { flex: 1 1 calc(50% - 11px); max-width: 100%; }
figure { margin: 12px 0; }
svg { display: block; }
figcaption { max-width: 520px; padding: 2px 10px; color: var(--muted); font-size: 13px; }
.scroll { margin: 12px 0; overflow-x: auto; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
.columns table { width: 100%; }
th, td { padding: 3px 9px; border-bottom: 1px solid var(--line); vertical-align: top; }
th { border-bottom: 2px solid #b4bcc5; color: var(--muted); vertical-align: bottom; }
tbody tr:hover { background: var(--wash); }
.number { text-align: right; }
td.number { white-space: nowrap; }
.words { max-width: 26em; text-align: left; }
summary { margin: 8px 0; color: var(--blue); cursor: pointer; }
details .scroll { max-height: 32em; }
.commands { margin-top: 14px; padding: 8px 12px; border-radius: 8px; background: var(--wash); }
.commands p { margin: 0; color: var(--muted); font-size: 12px; }
pre { max-height: 12em; margin: 3px 0; padding-left: 2em; overflow-y: auto; font-size: 13px; text-indent: -2em; white-space: pre-wrap; overflow-wrap: anywhere; }
footer { padding-bottom: 24px; color: var(--muted); font-size: 13px; }
@media screen and (max-width: 900px) {
  .columns { display: block; }
}
@media screen and (max-width: 600px) {
  body { padding: 0; }
  header, footer { padding-inline: 12px; }
  h1 { font-size: 21px; }
  section { margin-bottom: 12px; padding: 16px 12px; border-width: 1px 0; border-radius: 0; }
  figure { margin-inline: -8px; }
  th, td { padding-inline: 6px; }
  .commands { overflow-x: auto; }
  pre { overflow: visible; white-space: pre; }
  /* Shadows that show only while there is more to scroll to. */
  .scroll {
    background: linear-gradient(to left, #fff 40%, #fff0) right / 36px 100% no-repeat local,
      linear-gradient(to left, #1f293340, #1f293300) right / 12px 100% no-repeat;
  }
}
@media print {
  body { max-width: none; padding: 0; background: none; font-size: 13px; }
  header { padding-top: 0; }
  nav, footer { display: none; }
  .columns { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); }
  section { padding: 12px 0 0; border-width: 1px 0 0; border-radius: 0; }
  h2, h2 + p, h3, h3 + p, summary { break-after: avoid; }
  figure, tr, dl, p, li, .commands { break-inside: avoid; }
  .commands { break-before: avoid; }
  svg { max-height: 92vh; }
  table, pre, figcaption, .note { font-size: 10px; }
  th, td { padding: 2px 4px; }
  .words { overflow-wrap: anywhere; }
  .scroll, details .scroll, pre { max-height: none; overflow: visible; }
  .wide { min-width: 0 !important; }
  details::details-content { content-visibility: visible; }
}
@endraw
</style>
