import { expect, test } from 'vitest';
import { findingLines } from '../../scripts/findings/finding.ts';
import { readReportFile } from '../../scripts/roles/report-file.ts';
import { finding } from '../fixtures/loop.ts';

const read = (report, level = 'major', findings = []) =>
  readReportFile(Buffer.from(typeof report === 'string' ? report : JSON.stringify(report)), level, { findings });
const failing = (...given) => findingLines(read(...given).filter(({ failed }) => failed)).split('\n');

const SORTED = {
  blocking: [
    { level: 'minor', text: '[minor] Terse', file: 'a.js', line: 3 },
    '[major] Overflows',
    '[critical] Keeps its tag',
  ],
  suggestions: ['[minor] Rename', { level: 'critical', text: 'Rewrite' }],
};
const REPORT = {
  summary: 's',
  findings: [
    { severity: 'minor', summary: 'Bare' },
    finding('Old, it says', 'major', { pre_existing: true, line: null }),
    finding('[critical] Leaks', 'critical', { trigger: 'one\ntwo' }),
  ],
};

test.each(['critical', 'major', 'minor'])(
  'at fix_level %s, every blocking item fails and no suggestion does',
  (level) => {
    const expected = ['[major] Overflows', '[major] [critical] Keeps its tag', '[minor] a.js:3 Terse'];
    expect(failing(SORTED, level)).toEqual(expected);
    expect(failing({ review: SORTED }, level)).toEqual(expected);
    expect(findingLines(read(SORTED, level).filter(({ failed }) => !failed))).toBe(
      '[critical] Rewrite\n[minor] Rename',
    );
  },
);

test('findings fail from fix_level up, are listed worst first, and cannot call themselves old', () => {
  const all = ['[critical] add.sh:1 Leaks — one two', '[major] add.sh Old, it says — add 1 1', '[minor] Bare'];
  expect(['critical', 'major', 'minor'].map((level) => failing(REPORT, level))).toEqual([
    all.slice(0, 1),
    all.slice(0, 2),
    all,
  ]);
});

test('an accepted item does not fail', () => {
  const accepted = [{ slug: 'overflows', severity: 'major', status: 'accepted' }];
  expect(failing({ blocking: ['Overflows', 'Other'] }, 'major', accepted)).toEqual(['[major] Other']);
});

test("a verdict gives what failed in it, and a gate's report gives all its findings", () => {
  const judged = (summary, failed) => ({ ...finding(summary, 'minor'), slug: summary, failed });
  const review = { summary: 's', findings: [judged('Open', true), judged('Noted', false)], verified: [] };
  const binding = { sha: null, main_sha: null, candidate_sha: 't', profile: 'default' };
  expect(failing({ stage: 'review', passed: false, reason: 'review_findings', ...binding, review })).toEqual([
    '[minor] add.sh:1 Open — add 1 1',
  ]);
  const findings = [{ severity: 'failed', title: 'Slow', file: 'a.js', line: 0, evidence: 'Seen' }];
  expect(failing({ gate: 'fail', snapshot: 's', independence: 'strict', probes: [], findings }, 'critical')).toEqual([
    '[major] a.js Slow — Seen',
  ]);
});

test.each([
  ['an object', JSON.stringify(REPORT, null, 1)],
  ['blocking items', JSON.stringify(SORTED, null, 1)],
  ['a block on the first line', `\`\`\`json\n${JSON.stringify(REPORT, null, 1)}\n\`\`\`\n`],
  [
    'prose with two blocks',
    `First:\n\`\`\`json\n{}\n\`\`\`\nThen:\n\`\`\`json\n${JSON.stringify(REPORT)}\n\`\`\`\nDone.\n`,
  ],
])('%s reads the same with CRLF, a BOM or both', (_, text) => {
  const crlf = text.replaceAll('\n', '\r\n');
  expect(read(text).length).toBeGreaterThan(2);
  for (const variant of [crlf, `\uFEFF${text}`, `\uFEFF${crlf}`]) expect(read(variant)).toEqual(read(text));
});
