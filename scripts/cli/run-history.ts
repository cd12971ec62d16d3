import { RECORDS } from '../record-paths.ts';
import { listArchives, readArchive } from '../store/records.ts';
import { unlessRefused } from '../usage-error.ts';
import { countOf } from '../wording.ts';
import { wasAborted } from '../workflow/result.ts';
import type { Status } from './run-status.ts';

const SHOWN_RUNS = 10;

/** The latest archived runs, newest first. Only those are read, however many there are. */
export function runHistory(root: string): Status {
  const archives = listArchives(root, RECORDS);
  const history = archives
    .slice(-SHOWN_RUNS)
    .toReversed()
    .map((archive) => summarise(root, archive));
  const lines = history.map(
    ({ run, exit_reason, aborted, ended_at, spec }) =>
      `  ${run}  ${ended_at?.slice(0, 10) ?? ''}  ${aborted ? 'aborted' : exit_reason}  ${spec ?? ''}`,
  );
  const heading = `${countOf(archives.length, 'archived run')}; \`veriloop report <number>\` shows one:`;
  return { data: { history }, text: lines.length > 0 ? [heading, ...lines].join('\n') : '' };
}

/** A damaged archive must not hide the current run. */
function summarise(
  root: string,
  archive: string,
): { run: string; exit_reason: string; aborted?: true; ended_at?: string; spec?: string } {
  const run = archive.slice(archive.lastIndexOf('/') + 1);
  const record = unlessRefused(() => readArchive(root, archive));
  if (!record) return { run, exit_reason: 'unreadable; see `veriloop validate`' };
  const { exit_reason, ended_at, spec } = record;
  return { run, exit_reason, ...(wasAborted(record) && { aborted: true }), ended_at, spec };
}
