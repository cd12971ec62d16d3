import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { render as renderGithub } from '../../scripts/report/formats/github.ts';
import { render as renderMarkdown } from '../../scripts/report/formats/md.ts';
import { render as renderSarif } from '../../scripts/report/formats/sarif.ts';
import { FORMAT_NAMES, renderAs } from '../../scripts/report/formats.ts';
import { viewCheck } from '../../scripts/report/views/check.ts';
import { temporaryFolder } from '../workspace/project.ts';
import { nodesOf } from './reading.ts';
import { criterion, finding, iteration, run, warning } from './runs.ts';
import { FAILING, PASSING, poison, view } from './sample-runs.ts';

const CHECK = {
  title: 'Fuel',
  spec: 'IA.md',
  passed: true,
  criteria: [criterion()],
  findings: [],
  matters: [],
  notes: [],
};
const sarif = (record) => JSON.parse(renderSarif(view(record))).runs[0];
const runWith = (...findings) => run({ iterations: [iteration(1, findings)] });

beforeEach(() => void vi.stubEnv('GITHUB_STEP_SUMMARY', ''));
afterEach(() => void vi.unstubAllEnvs());

test.each(FORMAT_NAMES)('%s carries no control character and no workflow command of the text', async (format) => {
  const report = await renderAs(format, view(poison(FAILING)));
  expect(report).toContain('owned');
  expect(report).not.toMatch(/[^\P{Cc}\n]|[\u202e\p{Cs}]|##\[/u);
  const commands = report.match(/^\s*::[\w-]+/gm) ?? [];
  expect(commands).toEqual(format === 'github' ? ['::error', '::error', '::error', '::error', '::warning'] : []);
});

test('Markdown for pasting elsewhere holds no link, image or HTML', () => {
  const types = nodesOf(renderMarkdown(view(poison(FAILING)))).map(({ type }) => type);
  expect(types).toContain('heading');
  expect(types.filter((type) => ['link', 'image', 'html'].includes(type))).toEqual([]);
});

test('annotations put the outcome first, and escape what would end a property', () => {
  const record = runWith(warning({ title: 'a, b: 5%', file: 'x,y.js', trigger: 'one' }));
  expect(renderGithub(view(record)).trimEnd().split('\n')).toEqual([
    `::notice title=Veriloop%3A Goal met::${record.summary}`,
    '::warning title=a%2C b%3A 5%25,file=x%2Cy.js,line=12::Trigger: one%0AReported by a model, the reviewer.',
  ]);
});

test('the job summary is added to, and keeps to the outcome where the report is too long for GitHub', () => {
  const file = join(temporaryFolder(), 'summary.md');
  vi.stubEnv('GITHUB_STEP_SUMMARY', file);
  renderGithub(view(PASSING));
  renderGithub(
    view({ ...FAILING, criteria: [criterion({ result: 'fail', evidence: 'long line\n'.repeat(110_000) })] }),
  );
  const summary = readFileSync(file, 'utf8');
  expect(summary).toMatch(/Goal met[\s\S]*Gate probes[\s\S]*Goal not met[\s\S]*too long/);
  expect(summary.length).toBeLessThan(10_000);
});

test('SARIF lists what is open, and leaves out what was resolved', () => {
  const places = (record) =>
    sarif(record).results.map(
      ({ level, locations }) => `${level} ${locations[0].physicalLocation.artifactLocation.uri}`,
    );
  expect(places(PASSING)).toEqual(['warning src/fuel.js']);
  expect(places(FAILING)).toEqual([
    'error docs/fuel/IA.md',
    'error src/fuel.js',
    'error test/fuel.test.js',
    'warning src/fuel.js',
  ]);
});

test("a fingerprint survives a move of its line, and tells two specifications' criteria apart", () => {
  const print = (record) => sarif(record).results[0].partialFingerprints;
  expect(print(runWith(finding({ line: 90, trigger: 'other' })))).toEqual(print(runWith(finding())));
  expect(print({ ...FAILING, spec: 'other/IA.md' })).not.toEqual(print(FAILING));
});

test('an accepted finding is no SARIF result, and no annotation', () => {
  const record = runWith(warning({ accepted: true }));
  expect(sarif(record).results).toEqual([]);
  expect(renderGithub(view(record))).not.toContain('::warning');
});

test.each(['/etc/hosts', 'src/../../x.js'])(
  'a finding in %s, outside the repository, goes on the specification',
  (file) => {
    expect(renderGithub(view(runWith(finding({ file }))))).toContain('file=docs/fuel/IA.md::');
  },
);

test('SARIF has what GitHub requires, even of a finding with no file and no specification', () => {
  const { results, tool } = sarif({ ...runWith(finding({ file: null, line: null })), spec: null });
  expect(results).toMatchObject([
    {
      locations: [{ physicalLocation: { artifactLocation: { uri: '.agent-review' } } }],
      partialFingerprints: { primaryLocationLineHash: expect.any(String) },
    },
  ]);
  expect(Object.keys(tool.driver.rules[0])).toEqual(['id', 'shortDescription', 'fullDescription', 'help']);
});

test('a failure without a finding is no clean scan', () => {
  const blocked = run({ exit_reason: 'worker_blocked', iterations: [] });
  expect(sarif(blocked)).toMatchObject({ results: [], invocations: [{ executionSuccessful: false }] });
  expect(renderGithub(view(blocked))).toMatch(/^::error /);
});

test.each([
  [{}, 'Checks passed'],
  [{ passed: false, findings: [finding()] }, 'Checks failed'],
  [{ passed: false, matters: FAILING.matters }, 'A person has to decide'],
])('a check opens with its outcome, and says that no model reviewed it (%#)', async (changes, headline) => {
  for (const format of FORMAT_NAMES)
    expect(await renderAs(format, viewCheck({ ...CHECK, ...changes }))).toMatch(
      new RegExp(`${headline}[\\s\\S]*No model reviewed`),
    );
});
