import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { RECORDS } from '../../record-paths.ts';
import { schemaNames } from '../../schema/names.ts';
import { describeIn } from '../../store/documents.ts';
import { validatePaths } from '../../store/validate-files.ts';
import { UsageError } from '../../usage-error.ts';
import { countOf } from '../../wording.ts';
import { findRoot } from '../../workspace/root.ts';
import { defineCommand, EXIT } from '../command.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('paths', { type: 'string', array: true, describe: `Files or folders; by default all of ${RECORDS}/` })
      .option('as', { choices: schemaNames(), describe: "The schema, where a file's name does not tell" })
      .example('$0 validate', 'In CI')
      .example('$0 validate reply.json --as worker-result', ''),
  async run({ paths = [], as }) {
    if (as && paths.length === 0) throw new UsageError('--as needs the files to validate.');
    const { files, faults } = await validatePaths(paths.length > 0 ? paths : recordsFolder(), as);
    const lines = faults.map((fault) => describeIn(fault.file, fault));
    const total = `${countOf(files.length, 'file')} checked, ${countOf(faults.length, 'problem')}.`;
    return {
      exit: faults.length > 0 ? EXIT.failure : EXIT.success,
      data: { valid: faults.length === 0, files, problems: faults },
      text: [...lines, total].join('\n'),
    };
  },
});

function recordsFolder(): string[] {
  if (existsSync(RECORDS)) return [RECORDS];
  const folder = relative('.', join(findRoot(process.cwd()), RECORDS));
  return existsSync(folder) ? [folder] : [];
}
