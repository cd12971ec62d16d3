import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { nameFor } from '../../delivery/tasks.ts';
import { openSession } from '../../engine/session.ts';
import { findDeclaredChecks } from '../../evidence/declared-checks/find.ts';
import { draftSpec } from '../../spec/draft/draft.ts';
import { SPEC_NAME, SPECS_FOLDER } from '../../store/programs.ts';
import { listFolders } from '../../store/records.ts';
import { countOf, firstFew, shellWord } from '../../wording.ts';
import { openRepository } from '../../workspace/repository.ts';
import { takeSnapshot } from '../../workspace/snapshot.ts';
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
      .option('out', {
        type: 'string',
        requiresArg: true,
        describe: 'The new file; by default IA.md for a first task, and specs/<name>/IA.md after that',
      })
      .example('$0 draft "Report litres per vehicle"', 'Start from a sentence')
      .example('$0 draft specs/004-fuel/spec.md', 'Carry over the criteria of a document'),
  async run({ document = '', out: typed }) {
    const { root, stateDir } = openSession();
    const repository = await openRepository(root, stateDir);
    const checks = await findDeclaredChecks(repository, (await takeSnapshot(repository)).tree);
    const origin = existsSync(document) ? { path: resolve(document) } : { request: document };
    const place = (title: string): string =>
      typed === undefined ? freePlace(root, title) : relativeToRoot(root, typed);
    const { path, gaps } = await draftSpec(root, origin, checks, place);
    const out = typed ?? relative('.', join(root, path));
    const questions = gaps.map(({ line, question }) => `${out}:${line}: ${question}`);
    const lines = [
      `Wrote ${out}, unconfirmed, with ${countOf(gaps.length, 'gap')} to fill.`,
      ...firstFew(questions, MAX_LISTED_GAPS).map((question) => `  ${question}`),
      `Next: ${gaps.length > 0 ? 'replace each [NEEDS CLARIFICATION] mark' : 'read it'}, then veriloop confirm ${shellWord(out)}`,
    ];
    return { exit: EXIT.success, data: { drafted: path, gaps }, text: lines.join('\n') };
  },
});

/** Once a repository has a specification, each further one gets a folder of its own, for its reports too. */
function freePlace(root: string, title: string): string {
  const first = relativeToRoot(root, SPEC_NAME);
  const usual = [first, SPEC_NAME, ...listFolders(root, SPECS_FOLDER).map((folder) => `${folder}/${SPEC_NAME}`)];
  if (!usual.some((path) => existsSync(join(root, path)))) return first;
  for (let copy = 1; ; copy++) {
    const folder = `${SPECS_FOLDER}/${nameFor(title, copy)}`;
    if (!existsSync(join(root, folder))) return `${folder}/${SPEC_NAME}`;
  }
}
