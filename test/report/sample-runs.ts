// Made-up runs with something in every part of a report.
import { viewRun } from '../../scripts/report/views/run.ts';
import { ARCHIVE, criterion, finding, gate, iteration, probe, run, warning } from './runs.ts';

export const DIFF = `diff --git a/src/fuel.js b/src/fuel.js
index 1111111..2222222 100644
--- a/src/fuel.js
+++ b/src/fuel.js
@@ -9,5 +9,10 @@ import { readFills } from './fills.js';
 /** Litres for each vehicle. */
 export function total(rows) {
-  throw new Error('not implemented');
+  const t = {};
+  const unit = rows[0].unit;
+  for (const { vehicle, amount } of rows) {
+    t[vehicle] = (t[vehicle] ?? 0) + toLitres(amount, unit);
+  }
+  return t;
 }
 
diff --git a/README.md b/README.md
index 3333333..4444444 100644
--- a/README.md
+++ b/README.md
@@ -4,1 +4,2 @@
 ## Usage
+\`GET /fuel/total\` gives each vehicle's total, in litres.
`;

const at = (seconds) => new Date(Date.parse('2030-01-01T10:00:00Z') + seconds * 1000).toISOString();
const span = (label, from, to, more) => ({ label, by: 'controller', started_at: at(from), ended_at: at(to), ...more });
const call = (label, from, to, cents) =>
  span(label, from, to, { by: 'agent', model: 'some-model', result: 'completed', cost_micros: cents * 10_000 });
const check = (from, exit) => span('check: npm test -- fuel', from, from + 14, { result: `exit ${exit}` });

const TIMELINE = [
  check(0, 1),
  call('developer', 14, 230, 84),
  check(231, 1),
  call('reviewer', 231, 318, 31),
  call('fixer', 320, 415, 42),
  check(416, 0),
  call('reviewer', 416, 492, 28),
  span('guards', 430, 471),
  call('gate', 493, 610, 47),
  span("replay of the gate's probes", 610, 628),
];
const OUTPUT =
  'Exit 1, expected 0.\n✖ adds up the fills of each vehicle\n  + { van: 25 }\n  - { van: 55 }\n3 passed, 1 failed';
const RED = finding({
  ...{ slug: 'ac-1', source: 'check', title: 'AC-1', file: null, line: null },
  ...{ spec: 'Totals are per vehicle.', trigger: OUTPUT, repro: 'npm test -- fuel' },
});
const EMPTY = finding({
  repro: `node -e "require('./src/fuel.js').total([])"`,
  reproduction: { candidate: 'fail', base: 'pass' },
  fix: 'Read the unit from each row.',
});
const VAGUE = warning({ title: 'The name `t` does not say what it holds', line: 11, trigger: 'Reading `total`.' });
const README = criterion({
  ...{ criterion: 'AC-2', text: 'The README explains the unit.', kind: 'assertion', exit_code: null },
  ...{ check: 'The usage section says that totals are in litres.', evidence: 'README.md:5 says so.' },
});

export const PASSING = run({
  summary: 'In iteration 2 every check was green, the blind review passed and the gate held.',
  criteria: [criterion(), README],
  iterations: [
    iteration(1, [RED, VAGUE]),
    iteration(2, [VAGUE], {
      gate: gate([
        probe({
          on_base: 'fail',
          purpose: 'No fills give no rows',
          sources: [{ path: '.probes/1/empty.js', text: 'total([]);' }],
        }),
        probe({ category: 'property', on_base: 'pass', strength: 'smoke' }),
      ]),
    }),
  ],
  timeline: TIMELINE,
  cost_micros: 2_320_000,
});

export const FAILING = run({
  exit_reason: 'no_progress',
  summary: 'Iteration 2 has 2 Failed findings, no fewer than iteration 1.',
  decision: 'Say how an empty list should be treated, or fix it by hand.',
  next: 'veriloop run docs/fuel/IA.md --continue --hint "<advice>"',
  criteria: [criterion({ result: 'fail', exit_code: 1, evidence: OUTPUT }), README],
  iterations: [iteration(1, [RED, EMPTY]), iteration(2, [EMPTY, RED, VAGUE])],
  matters: [
    {
      ...{ slug: 'skipped', guard: 'tests', title: 'A test of the base no longer runs', file: 'test/fuel.test.js' },
      ...{ evidence: '"rounds to a tenth" is skipped.', diff: "-test('rounds', ...)\n+test.skip('rounds', ...)" },
      decision: 'open',
    },
  ],
  excerpts: [{ slug: EMPTY.slug, closed: false, first_line: 12, lines: ['  const unit = rows[0].unit;'] }],
  notes: ['Probes ran under bubblewrap.'],
  timeline: TIMELINE.slice(0, 8).with(5, check(416, 1)),
  cost_micros: 1_850_000,
  prd: null,
});

export const view = (record, diff = DIFF) => ({ ...viewRun(record, ARCHIVE), diff });

export const HOSTILE = [
  '</title></style></pre><script>document.title="owned"</script><img src=x onerror=alert(1)>',
  `" autofocus onfocus="alert(1)' [link](javascript:alert(1))`,
  '\x1b]0;owned\x07\x1b[2J\r\u202e\ud800 100% a,b:c',
  '::error::owned',
  ' :\0:stop-commands::owned ##[error]owned',
  'W'.repeat(300),
].join('\n');

const FREE_TEXT =
  /^(title|goal|spec|summary|next|text|check|evidence|trigger|repro|fix|file|slug|label|model|diff|criterion|ref|guard|purpose|path|\d+)$/;

/** The same run, with `HOSTILE` in every field that a model, a check or a user can fill. */
export const poison = (record) =>
  JSON.parse(JSON.stringify({ ...record, notes: [HOSTILE] }), (key, value) =>
    typeof value === 'string' && FREE_TEXT.test(key) ? `${HOSTILE}${value}` : value,
  );
