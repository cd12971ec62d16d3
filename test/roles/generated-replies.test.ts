import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asVerdictFindings, draftsOfReview } from '../../scripts/findings/drafts.ts';
import { classify } from '../../scripts/findings/finding.ts';
import { readReport } from '../../scripts/roles/reply.ts';
import { readReportFile } from '../../scripts/roles/report-file.ts';
import { InvalidReply } from '../../scripts/roles/role.ts';
import { acceptWorkerReply } from '../../scripts/roles/worker-reply.ts';
import { shapeProblems } from '../../scripts/schema/problems.ts';
import { findProblems } from '../../scripts/schema/validate.ts';
import { finding, PROBES } from '../fixtures/loop.ts';
import { check } from '../fixtures/worker-result.ts';
import { temporaryFolder } from '../workspace/project.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 1000);
const LEDGER = { findings: [] };
const BINDING = { sha: null, main_sha: null, candidate_sha: 't', profile: 'default' };
const JUDGED = { summary: 's', verified: [], findings: [{ ...finding('Open'), slug: 'open', failed: true }] };
const DOCUMENTS = [
  {
    summary: 's',
    verified: ['v'],
    findings: [finding('One', 'major', { repro: 'false', spec: 'AC-1' }), finding('Two', 'minor')],
  },
  { blocking: ['[major] One', { level: 'minor', text: 'Two', file: 'a', line: 1 }], suggestions: ['Three'] },
  { stage: 'review', passed: false, reason: 'review_findings', ...BINDING, review: JUDGED },
  {
    gate: 'fail',
    snapshot: 's',
    independence: 'strict',
    probes: PROBES,
    findings: [{ severity: 'failed', title: 't', file: 'a', line: 0, evidence: 'e' }],
  },
  {
    status: 'completed',
    termination: 'completed',
    changed_files: ['./a'],
    checks: [check({ artifact_path: null })],
    tool_failures: [],
    artifacts: [],
    blocker: null,
  },
];
const ODD = [
  undefined,
  null,
  '',
  ' ',
  '\0',
  '```',
  '[major]',
  '__proto__',
  'fail',
  'blocked',
  'critical',
  0,
  -1,
  1.5,
  1e308,
  [],
  [null],
  {},
];

const value = fc.oneof(
  fc.constantFrom(...ODD),
  fc.string({ unit: 'binary', maxLength: 8 }),
  fc.jsonValue({ maxDepth: 2 }),
);
const mutations = fc.array(fc.tuple(fc.nat(), value), { maxLength: 3 });
const wrappings = fc.constantFrom(
  '$',
  '$',
  'Prose\n```json\n$\n```\nMore',
  '```json\n{}\n```\n~~~ JSON\n$',
  '```\n$\n```',
  '$$',
);
const damage = fc.option(fc.tuple(fc.nat(), fc.nat(3), fc.string({ maxLength: 2 })), { freq: 2 });

/** A valid reply with some values replaced, then wrapped, then perhaps damaged as text. */
const replies = fc
  .tuple(fc.constantFrom(...DOCUMENTS), mutations, wrappings, damage)
  .map(([valid, changes, wrapping, cut]) => {
    const document = structuredClone(valid);
    for (const [position, replacement] of changes) {
      const slots = slotsOf(document);
      const [parent, key] = slots[position % slots.length];
      parent[key] = structuredClone(replacement);
    }
    const text = wrapping.replaceAll('$', () => JSON.stringify(document, null, 1));
    if (!cut) return text;
    const at = cut[0] % text.length;
    return text.slice(0, at) + cut[2] + text.slice(at + cut[1]);
  });

function slotsOf(parent) {
  if (typeof parent !== 'object' || parent === null) return [];
  return Object.keys(parent).flatMap((key) => [[parent, key], ...slotsOf(parent[key])]);
}

async function unlessRefused(read) {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InvalidReply) return null;
    throw error;
  }
}

test('a reader either refuses a reply or gives a sound result, whatever its line ends', {
  timeout: 1_800_000,
}, async () => {
  const context = { cwd: '/checkout', files: { staging: temporaryFolder() } };
  const taken = new Set();
  await fc.assert(
    fc.asyncProperty(replies, async (text) => {
      const crlf = text.replaceAll('\n', '\r\n');
      const reviewed = await unlessRefused(() => readReport('review-result', text));
      expect(await unlessRefused(() => readReport('review-result', crlf))).toEqual(reviewed);
      if (reviewed) {
        const drafts = draftsOfReview(reviewed.report);
        const review = { ...JUDGED, findings: asVerdictFindings(drafts, 'major', LEDGER) };
        expect(shapeProblems('verdict', { ...DOCUMENTS[2], review })).toEqual([]);
        const blocks = reviewed.report.findings.some(({ severity }) => severity !== 'minor');
        expect(classify(drafts, 'major', LEDGER).some(({ failed }) => failed)).toBe(blocks);
      }

      const file = (content) => unlessRefused(() => readReportFile(Buffer.from(content), 'major', LEDGER));
      const findings = await file(text);
      expect(await file(`\uFEFF${crlf}`)).toEqual(findings);
      if (findings) expect(shapeProblems('verdict', { ...DOCUMENTS[2], findings })).toEqual([]);

      const checks = [{ criterion: 'AC-1', check: 'x', exit: 0 }];
      const worked = await unlessRefused(() => acceptWorkerReply(text, { checks }, context));
      if (worked) expect(findProblems('worker-result', worked)).toEqual([]);
      if (worked?.status === 'completed')
        expect(worked.checks).toMatchObject([{ criterion: 'AC-1', result: 'pass', exit_code: 0 }]);
      for (const [reader, result] of Object.entries({ reviewed, findings, worked }))
        taken.add(`${reader} ${result !== null}`);
    }),
    { seed: 6, numRuns: RUNS },
  );
  expect(taken.size).toBe(6);
});
