import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paragraph, serialize, verbatim } from '../../../scripts/report/markdown/blocks.ts';
import { renderProduct } from '../../../scripts/report/product-document.ts';
import { renderReview } from '../../../scripts/report/review-document.ts';
import { nodesOf } from '../reading.ts';
import { ARCHIVE, CHAPTERS, criterion, finding, gate, iteration, probe, run, warning } from '../runs.ts';

const PIECES = [
  ...['\n', '\n\n', '\r', '    ', ' ', '\\', '`', '``', '```', '~~~', '|', '*', '**', '_', '~~', '&lt;', '$'],
  ...['# ', '## Verification', '- ', '1. ', '> ', '---', '===', '[x] ', '[^1]', '[a]: b', '\x1b[31m', 'word'],
  ...['<b>', '<!--', '-->', '[a](javascript:b)', '![a](b)', '| a |\n| - |', 'https://example.com/a', '!'],
];
const markup = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));
const SEEDED = { seed: 7, numRuns: 60 };

function runSaying(text: string) {
  const said = { title: text, file: text, trigger: text, spec: text, caused_by: text, repro: text, fix: text };
  const criterionSaid = { criterion: text, text, check: text, evidence: text };
  return run({
    ...{ title: text, goal: text, summary: text, decision: text, next: text, notes: [text], archival_failures: [text] },
    blind_mode: 'relaxed',
    relaxation: { reason: text, authorization: text },
    criteria: [criterion(criterionSaid), criterion({ ...criterionSaid, kind: 'assertion' })],
    matters: [{ slug: 'a', guard: 'a', title: text, file: text, evidence: text, diff: text, decision: 'approved' }],
    iterations: [
      iteration(1, [finding(said), warning(said)], { gate: gate([probe({ check: text, evidence: text })]) }),
    ],
  });
}

function structureOf(markdown: string) {
  return nodesOf(markdown)
    .filter(({ type }) => !['text', 'inlineCode', 'code'].includes(type))
    .map((node) => (node.type === 'listItem' ? `item ${node.checked}` : node.type));
}

test('text from models, checks and users never changes the structure of either document', () => {
  const render = (text: string) =>
    `${renderReview(runSaying(text), ARCHIVE)}\n${renderProduct(runSaying(text), CHAPTERS, 'REVIEW.md')}`;
  const plain = structureOf(render('word'));
  fc.assert(
    fc.property(markup, fc.boolean(), (text, leads) => {
      const documents = render(leads ? `${text} word` : `word ${text}`);
      expect(structureOf(documents)).toEqual(plain);
      expect(documents).not.toContain('\x1b');
    }),
    SEEDED,
  );
});

test("no chapter adds HTML, an image or a chapter's heading", () => {
  fc.assert(
    fc.property(markup, (problem) => {
      const nodes = nodesOf(renderProduct(run(), { ...CHAPTERS, problem }, 'REVIEW.md'));
      expect(nodes.filter((node) => node.type === 'heading' && node.depth < 3)).toHaveLength(11);
      expect(nodes.filter(({ type }) => ['html', 'image', 'definition'].includes(type))).toEqual([]);
    }),
    SEEDED,
  );
});

test.each(["grep 'a\\|b' `ls`  | wc", 'one\n```\ntwo', '  indented\n  alike'])('%j is shown exactly', (text) => {
  const shown = nodesOf(serialize(verbatim('Check', text))).at(-1);
  expect(shown).toMatchObject({ value: text });
});

test('code spans and addresses in text are shown as code, without escapes', () => {
  expect(serialize([paragraph('Call `total([])`, see https://example.com/a_b.')])).toBe(
    'Call `total([])`, see `https://example.com/a_b`.\n',
  );
});
