import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { findView } from '../../report/find-view.ts';
import { FORMAT_NAMES, renderAs } from '../../report/formats.ts';
import { findRoot } from '../../workspace/root.ts';
import { defineCommand, EXIT } from '../command.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('run', {
        type: 'string',
        describe: "A run's number or folder, a task or a piece; by default the latest",
      })
      .option('format', {
        choices: FORMAT_NAMES,
        requiresArg: true,
        describe: 'By default the extension of --out, or md',
      })
      .option('out', { type: 'string', requiresArg: true, describe: 'Write this file instead of printing' })
      .example('$0 report', 'The latest, as Markdown')
      .example('$0 report 3 --out /tmp/run.html', 'Run 003, as one page')
      .example('$0 report --format github', 'Annotations and a job summary'),
  async run({ run, format: chosen, out }) {
    const format = chosen ?? FORMAT_NAMES.find((name) => extname(out ?? '') === `.${name}`) ?? 'md';
    const view = findView(findRoot(process.cwd()), process.cwd(), run);
    const report = await renderAs(format, view);
    const about = { record: view.record, outcome: view.outcome, format };
    if (!out) return { exit: EXIT.success, data: { ...about, report }, text: report.trimEnd(), isDocument: true };

    await mkdir(dirname(out), { recursive: true });
    await writeFile(out, report);
    return { exit: EXIT.success, data: { ...about, out }, text: `${view.name}: ${view.headline}.\nWritten: ${out}` };
  },
});
