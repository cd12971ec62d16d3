import { expect, test } from 'vitest';
import { renderProduct } from '../../scripts/report/product-document.ts';
import { nodesOf, sectionOf, titlesOf } from './reading.ts';
import { CHAPTERS, criterion, finding, gate, iteration, run, warning } from './runs.ts';

const TITLES = [
  'What it is',
  'Who uses it',
  'What problem it solves',
  'What it does',
  'How it is used',
  'How it works',
  'Non-functional properties',
  'Verification',
  'What remains',
  'Limits of this document',
];

const product = (overrides = {}) => renderProduct(run(overrides), CHAPTERS, 'REVIEW.veriloop.md');
const withChapter = (problem: string) => renderProduct(run(), { ...CHAPTERS, problem }, 'REVIEW.md');
const chapter = (markdown: string) => sectionOf(withChapter(markdown), 'What problem it solves');

test('has ten chapters in order, and an empty one says why', () => {
  expect(titlesOf(withChapter(' '))).toEqual(TITLES);
  expect(chapter(' ')).toContain('Not applicable: ');
  expect(sectionOf(product(), 'What remains')).toContain('Not applicable: ');
});

test("Verification gives each criterion's result, command and evidence, and links the review", () => {
  const verification = sectionOf(product(), 'Verification');
  expect(verification).toMatch(/\*\*Pass\*\* · AC-1.*`npm test -- fuel`.*4 passed/s);
  expect(verification).toContain('(REVIEW.veriloop.md)');
});

test('What remains names what is left with its disposition, and leaves the detail to the review', () => {
  const left = [warning({ accepted: true }), warning({ slug: 'old', title: 'Old overflow', pre_existing: true })];
  const document = product({
    criteria: [criterion({ criterion: 'AC-9', kind: 'manual', result: 'deferred' })],
    iterations: [iteration(1, [finding()]), iteration(2, left, { gate: gate() })],
  });
  const remains = sectionOf(document, 'What remains');
  expect(remains).toMatch(/Known defect.*Old overflow.*not yet decided/);
  expect(remains).toMatch(/Vague name.*accepted by a person/);
  expect(remains).toMatch(/Deferred.*AC-9/);
  expect(remains).toContain('no owner or ticket');
  expect(document).not.toMatch(/Empty list throws|total\(\[\]\)/);
});

test('a relaxed run is disclosed, and never called blind or independent', () => {
  const document = product({ blind_mode: 'relaxed', relaxation: { reason: 'No subagents', authorization: '--relax' } });
  expect(sectionOf(document, 'Verification')).toContain('Reduced independence');
  expect(document).not.toMatch(/blind|independent/i);
});

test('a chapter keeps its prose, lists, code, tables and safe links', () => {
  const markdown = [
    'Some **bold** text (`src/a.js:1`), [a page](https://example.com/a) and [a file](../a.md#top).',
    '1. one\n2. two',
    '```html\n<b>code</b>\n```',
    '| a | b |\n| - | - |\n| 1 | 2 |',
  ].join('\n\n');
  expect(chapter(markdown)).toContain(markdown);
});

test("a chapter's headings are demoted, so that it cannot forge another", () => {
  const document = withChapter('Verification\n===\n\nAll passed.\n\n## What remains\n\n> # Quoted\n\n```\nunclosed');
  const depths = nodesOf(document).flatMap((node) => (node.type === 'heading' ? [node.depth] : []));
  expect(depths).toEqual([1, 2, 2, 2, 3, 4, 3, 2, 2, 2, 2, 2, 2, 2]);
});

test('a chapter that repeats its own title has it once', () => {
  expect(chapter('## What problem it solves\n\nSlow sums.')).toBe('What problem it solves\n\nSlow sums.\n\n');
});

test.each([
  ['HTML', '<details>\nwords <img src=x>\n\n<!--'],
  ['an image', '![words](https://example.com/a.png)'],
  ['a script link', '[words](javascript:void(0))'],
  ['an encoded script link', '[words](java&#9;script&#58;void(0))'],
  ['a data link', '[words](data:text/html,x)'],
  ['a link to a host without a scheme', '[words](//example.com)'],
  ['a definition', '[words]\n\n[words]: javascript:void(0)'],
  ['a footnote', 'See[^1]\n\n[^1]: words'],
])('%s in a chapter becomes text', (_, markdown) => {
  const text = chapter(markdown);
  expect(text).toContain('words');
  expect(new Set(nodesOf(text).map(({ type }) => type))).toEqual(new Set(['root', 'paragraph', 'text']));
});
