import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { draftSpec } from '../../spec/draft/draft.ts';
import { countOf, firstFew, shellWord } from '../../wording.ts';
import { findRoot } from '../../workspace/root.ts';
import { defineCommand, EXIT } from '../command.ts';
import { relativeToRoot } from '../spec-argument.ts';

const MAX_LISTED_GAPS = 10;

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('document', {
        type: 'string',
        describe: 'A ticket, plan or requirements file, or a request in quotes',
      })
      .option('out', { type: 'string', default: 'IA.md', requiresArg: true, describe: 'The new file to write' })
      .example('$0 draft "Report litres per vehicle"', 'Start from a sentence')
      .example('$0 draft specs/004-fuel/spec.md', 'Carry over the criteria of a document'),
  async run({ document = '', out }) {
    const root = findRoot(process.cwd());
    const path = relativeToRoot(root, out);
    const gaps = await draftSpec(
      root,
      existsSync(document) ? { path: resolve(document) } : { request: document },
      path,
    );
    const questions = gaps.map(({ line, question }) => `${out}:${line}: ${question}`);
    const lines = [
      `Wrote ${out}, unconfirmed, with ${countOf(gaps.length, 'gap')} to fill.`,
      ...firstFew(questions, MAX_LISTED_GAPS).map((question) => `  ${question}`),
      `Next: ${gaps.length > 0 ? 'replace each [NEEDS CLARIFICATION] mark' : 'read it'}, then veriloop confirm ${shellWord(out)}`,
    ];
    return { exit: EXIT.success, data: { drafted: path, gaps }, text: lines.join('\n') };
  },
});
