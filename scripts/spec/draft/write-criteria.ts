import { writeFence } from '../backticks.ts';
import { markGap } from '../gaps.ts';
import { assignIds } from '../ids.ts';
import type { Field } from '../labels.ts';
import { MAX_BATCH_CRITERIA } from '../limits.ts';
import { codeSpansOf } from '../phrase.ts';
import type { Statement } from '../statements.ts';

/** The criteria as an IA.md lists them. One without a proof gets a gap, never a guessed command. */
export function writeCriteria(statements: Statement[], proposal: string | undefined): string {
  const proposed = proposal ? ` Proposed: \`${proposal}\`, narrowed to this behaviour.` : '';
  const gap = markGap(`Which command fails until this holds?${proposed}`);
  const finalOnlyFirst = statements.toSorted((a, b) => Number(a.batch !== null) - Number(b.batch !== null));
  const criteria = assignIds(withoutRepeatedIds(finalOnlyFirst));
  const needsBatches = criteria.length > MAX_BATCH_CRITERIA && criteria.every(({ batch }) => batch === null);
  const names = new Set(criteria.map(({ batch }) => batch));
  return [...names]
    .flatMap((name) => {
      const items = criteria.filter(({ batch }) => batch === name).map((criterion) => writeCriterion(criterion, gap));
      return name === null && !needsBatches ? items.join('\n') : writeBatches(name, items);
    })
    .join('\n\n');
}

function withoutRepeatedIds(statements: Statement[]): Statement[] {
  const ids = statements.map(({ id }) => id?.toUpperCase());
  return statements.map((statement, index) =>
    statement.id === null || ids.indexOf(ids[index]) === index
      ? statement
      : { ...statement, id: null, text: [`(${statement.id})`, ...statement.text] },
  );
}

function writeCriterion({ id, text, fields }: Statement, gap: string): string {
  const hasProof = fields.some(({ label }) => label === 'check' || label === 'assert' || label === 'manual');
  const lines = [`- ${id}: ${text.join(' ')}`, ...(hasProof ? [] : [`Check: ${gap}`]), ...fields.map(writeField)];
  return lines.join('\n').replace(/\n(?!\n)/g, '\n  ');
}

function writeField({ label, value }: Field): string {
  const name = label === 'testsThatMayChange' ? 'tests that may change' : (label ?? '');
  const [code] = codeSpansOf(value);
  if (label === 'check' && code === undefined && value.text !== '' && !value.text.startsWith('[')) {
    return `Check: ${markGap(`Which command does this: ${value.text.replace(/[[\]]/g, '')}?`)}`;
  }
  if (label === 'check' && code?.includes('\n')) return writeFence('sh', code);
  if (label === 'expect' && /^\d+$/.test(value.text)) return `Expect: exit ${value.text}`;
  return `${name.charAt(0).toUpperCase()}${name.slice(1)}: ${value.text}`;
}

function writeBatches(name: string | null, items: string[]): string[] {
  const count = Math.ceil(items.length / MAX_BATCH_CRITERIA);
  return Array.from({ length: count }, (_, index) => {
    const title = [name, count > 1 && `part ${index + 1}`].filter(Boolean).join(', ');
    const slice = items.slice(index * MAX_BATCH_CRITERIA, (index + 1) * MAX_BATCH_CRITERIA);
    return `### Batch: ${title}\n${slice.join('\n')}`;
  });
}
