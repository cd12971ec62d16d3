import { html } from './markup.ts';

export const STYLE = html`
:root {
  color-scheme: light dark;
  --page: #f7f7f8; --card: #fff; --well: #f5f6f7; --rule: #e3e4e8; --ink: #17181c; --faint: #5d616b;
  --good: #13733a; --bad: #c0222c; --warn: #875700; --agent: #5b5bd6; --controller: #0e9488;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d0e11; --card: #16171b; --well: #1d1f24; --rule: #2a2c33; --ink: #ececf0; --faint: #a0a4b0;
    --good: #56d084; --bad: #ff8589; --warn: #eab749; --agent: #9494fa; --controller: #2ec4b3;
  }
}
.good, .added { --tone: var(--good) }
.bad, .removed { --tone: var(--bad) }
.warn { --tone: var(--warn) }
.quiet, .weak { --tone: var(--faint) }
.good, .bad, .warn, .quiet, .added, .removed { --tint: color-mix(in srgb, var(--tone) 9%, var(--card)) }

* { box-sizing: border-box; margin: 0; min-width: 0 }
html { background: var(--page); scroll-padding-top: 64px; -webkit-text-size-adjust: 100% }
body {
  max-width: 1008px; margin: auto; padding: 40px 24px 80px; color: var(--ink); overflow-wrap: anywhere;
  font: 14px/1.55 Inter, system-ui, -apple-system, "Segoe UI", sans-serif;
}
b { font-weight: 600 }
small { color: var(--faint); font-size: 12.5px }
code, pre { font: 12.5px/1.6 var(--mono) }
code { padding: 1px 5px; border-radius: 5px; background: #8882; font-size: .9em; font-weight: inherit }
pre {
  max-height: 300px; overflow: auto; padding: 8px 12px; white-space: pre-wrap;
  background: var(--well); border: 1px solid var(--rule); border-radius: 8px;
}
a { color: inherit; text-decoration: none }
:focus-visible { outline: 2px solid var(--agent); outline-offset: -2px; border-radius: 8px }

.about { color: var(--faint); font-size: 13px }
.about b { margin-right: 12px; padding-right: 12px; border-right: 1px solid var(--rule); color: var(--ink) }
h1 { margin: 18px 0 4px; font-size: 30px; line-height: 1.2; font-weight: 650; letter-spacing: -.022em }
.goal { max-width: 76ch; color: var(--faint); font-size: 15px }
section[id] > h2 { margin: 32px 0 10px; font-size: 16px; font-weight: 600; letter-spacing: -.01em }
nav {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; margin-top: 16px; padding: 8px 0;
  background: var(--page); border-bottom: 1px solid var(--rule);
}
nav a { flex: none; padding: 6px 12px; border-radius: 8px; color: var(--faint); font-weight: 500 }
nav a:hover { background: #8882; color: var(--ink) }

.card { overflow: hidden; background: var(--card); border: 1px solid var(--rule); border-radius: 12px }
.card + .card { margin-top: 10px }
.icon { flex: none; width: 18px; height: 18px; fill: var(--tone) }
.icon path { fill: none; stroke: var(--card); stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round }
.icon.weak { fill: none; overflow: visible }
.icon.weak * { stroke: var(--tone); stroke-width: 1.3 }
.icon.weak circle { r: 7.3px; stroke-dasharray: 2.6 2 }
.badge.weak { background: none; outline: 1px dashed var(--faint); outline-offset: -1px }
.badges { display: flex; flex-wrap: wrap; gap: 6px; align-items: center }
.badge { padding: 2px 9px; border-radius: 12px; background: var(--tint); color: var(--tone); font-size: 12px; font-weight: 550 }
dl { display: grid; grid-template-columns: 120px 1fr; gap: 10px 16px; align-items: baseline }
dl:empty { display: none }
dt { color: var(--faint); font-size: 13px }
dt:has(+ dd > :is(pre, figure)) { align-self: start; padding-top: 9px }
.record { padding: 18px 20px }
.record dl { grid-template-columns: 160px 1fr }

.outcome { margin-top: 24px }
.verdict { display: flex; gap: 16px; padding: 24px; background: linear-gradient(var(--tint), var(--card)) }
.verdict > div { flex: 1 }
.verdict .icon { width: 32px; height: 32px }
.verdict h2 { margin-bottom: 2px; color: var(--tone); font-size: 21px; line-height: 32px; font-weight: 650; letter-spacing: -.015em }
.verdict p { font-size: 15px }
.verdict dl { margin-top: 16px }
.figures { display: flex; flex-wrap: wrap; margin-left: -1px }
.figures div { flex: 1 1 150px; padding: 14px 20px; border: solid var(--rule); border-width: 1px 0 0 1px }
.figures small, .figures b { display: block }
.figures b { font-size: 20px; letter-spacing: -.015em }

summary { display: flex; gap: 12px; align-items: center; padding: 11px 16px; cursor: pointer; list-style: none }
summary::-webkit-details-marker { display: none }
summary:hover { background: var(--well) }
summary::after {
  content: ""; flex: none; width: 7px; height: 7px; margin: 0 4px; transform: rotate(-45deg);
  border: solid var(--faint); border-width: 0 1.5px 1.5px 0;
}
[open] > summary::after { transform: translateY(-2px) rotate(45deg) }
.what { flex: 1 }
.what b, .what small { display: block }
.what b { font-weight: 550 }
.row + .row { border-top: 1px solid var(--rule) }
.row:has(> :target) > summary { background: var(--well) }
/* In an open row the place heads the code, where a click does not fold the row. */
[open] > summary .place { display: none }
.body { padding: 4px 20px 18px 46px; scroll-margin-top: 110px }
figure { overflow: hidden; border: 1px solid var(--rule); border-radius: 8px }
figure + * { margin-top: 12px }
figure pre { max-height: 420px; border: 0; border-radius: 0; background: none }
figcaption { padding: 6px 12px; background: var(--well); font: 12.5px/1.6 var(--mono) }
figcaption a { display: block; margin: -6px -12px; padding: 6px 12px }
figcaption small { float: right; margin-left: 12px; font-family: system-ui, sans-serif }
figcaption a small { color: var(--agent); text-decoration: underline }
.output > * + * { margin-top: 8px }
.output ul { padding-left: 20px; color: var(--bad) }
.more > summary { justify-content: start; gap: 6px; padding: 4px 0; color: var(--faint) }

.timeline { width: 100%; margin-bottom: 8px; border-collapse: collapse; table-layout: fixed; font-size: 13px }
.timeline th { padding: 10px 16px; border-bottom: 1px solid var(--rule); color: var(--faint); font-weight: 500; text-align: left }
.timeline td { padding: 4px 16px }
.timeline tr:first-child td { padding-top: 12px }
.timeline tbody tr:hover { background: var(--well) }
.timeline th:first-child { width: 36% }
.timeline tr > :nth-child(n + 3) {
  width: 84px; padding-left: 0; color: var(--faint); text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums;
}
.step { display: flex; gap: 8px; align-items: baseline; white-space: nowrap }
.step > * { overflow: hidden; text-overflow: ellipsis }
.step small { flex: none; max-width: 60% }
.lane i { display: block; min-width: 3px; height: 10px; border-radius: 3px }
.legend { padding: 12px 16px 0; color: var(--faint); font-size: 13px }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 3px }
.legend i + i { margin-left: 16px }
.agent { background: var(--agent) }
.controller { background: var(--controller) }

.file .what b { font: 600 13px/1.6 var(--mono) }
.file[open] > summary { border-bottom: 1px solid var(--rule) }
.plus, .minus { color: var(--good); font: 12.5px var(--mono) }
.minus { color: var(--bad) }
.line { display: grid; grid-template-columns: 46px 46px 24px 1fr; font: 12.5px/1.7 var(--mono) }
.line i { padding-right: 8px; color: var(--faint); font-style: normal; text-align: right; white-space: nowrap; user-select: none }
.line span { padding-right: 12px; white-space: pre-wrap; tab-size: 4 }
.at { background: color-mix(in srgb, var(--warn) 9%, var(--card)); font-weight: 600 }
.added, .removed { background: var(--tint) }
.hunk { padding: 3px 0; background: var(--well); color: var(--faint) }
.remark {
  display: flex; gap: 10px; align-items: baseline; margin: 8px 16px 8px 116px; padding: 8px 12px; font-weight: 500;
  border: 1px solid color-mix(in srgb, var(--tone) 45%, var(--card)); border-radius: 8px;
}
.remark .badge { flex: none }
.remark:hover { background: var(--well) }

@media (max-width: 640px) {
  body { padding: 24px 12px 48px }
  h1 { font-size: 24px }
  nav { position: static }
  .about b { display: block; border: 0 }
  dl, .record dl { display: block }
  dt, dt:has(+ dd > :is(pre, figure)) { padding: 0 0 2px }
  dd + dt { margin-top: 12px }
  .verdict { display: block; padding: 18px 16px }
  .verdict h2 { margin: 4px 0; line-height: 1.3 }
  .figures div { padding: 12px 16px }
  .row > summary { display: grid; grid-template-columns: auto 1fr auto; gap: 4px 12px; align-items: start }
  .row > summary .icon { margin-top: 2px }
  .row > summary .badges { grid-area: 2 / 2 }
  .row > summary::after { grid-area: 1 / 3; margin-top: 7px }
  .body { padding: 4px 16px 16px }
  .timeline th:first-child { width: auto }
  .timeline .lane { width: 64px; padding: 0 8px 0 0 }
  .timeline tr > :nth-child(3) { width: 60px; padding-right: 8px }
  .timeline tr > :nth-child(4) { width: 78px }
  .step { display: block }
  .step > *, .step small { display: block; max-width: none }
  .line { grid-template-columns: 38px 18px 1fr; font-size: 11.5px }
  .line i:first-child { display: none }
  .remark { margin: 8px }
}
@media print {
  nav { display: none }
  * { print-color-adjust: exact }
  details::details-content { content-visibility: visible }
  summary::after, summary .place { display: none }
  pre, figure pre { max-height: none }
}
`;
