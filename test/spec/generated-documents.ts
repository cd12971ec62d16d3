import fc from 'fast-check';
import { FUEL } from './samples.ts';

export const FUZZ = { seed: 20_270_102, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

const PIECES = [
  ...['\n', '\n\n', '\r\n', '\n  ', '\n\t', '\n- ', '\n  - ', '\n1. ', '\n- [ ] ', '\n> ', '\n### ', '\n---\n'],
  ...['`', '``', '**', '_', '~~', '[', '](', ')', '|', '\\', '<!--', '-->', '<br>', '<div>', '&#10;', '\uFEFF', '\0'],
  ...['\n```\n', '\n```sh\n', '\n|a|Check|\n|-|-|\n', '[^1]', '\n[^1]: ', 'www.a.b', ' exit 300', '合計', 'AC-1: '],
  ...['Check: ', 'Check: `a`', 'Expect: ', 'Assert: ', 'Manual: ', 'Protected: ', '\n### Batch: a\n', '\n## Goal\n'],
  ...['\n### Task 1: a\n', '\n#### Scenario: a\n', '[NEEDS CLARIFICATION', 'kind: ', 'after: [', '&a ', '*a', '? '],
];

const edit = fc.tuple(
  fc.nat(),
  fc.nat(12),
  fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: 'binary', maxLength: 6 })),
);

/** Valid specifications with up to eight splices of Markdown, labels and noise. */
export const documents = fc
  .tuple(fc.constantFrom(FUEL, `---\nkind: docs\nafter: [a]\n---\n${FUEL}`, ''), fc.array(edit, { maxLength: 8 }))
  .map(([start, edits]) =>
    edits.reduce((text, [place, length, piece]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + piece + text.slice(at + length);
    }, start),
  );
