import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { roleSettings, settingLayers } from '../../agents/settings.ts';
import { digestOfJson } from '../../digest.ts';
import { redact } from '../../evidence/redact.ts';
import type { ReviewRun, ReviewSettings, RoleConfig } from '../../schema/types.ts';
import { writeArchive } from '../../store/archive.ts';
import { callFiles } from '../../store/call-files.ts';
import { formatDocument } from '../../store/documents.ts';
import { ignoreLocalRecords, writeRecord } from '../../store/records.ts';
import { seal } from '../../store/seals.ts';
import { attemptFolder, readAttempt, readVerdicts, taskFolder, verdictPath } from '../../store/tasks.ts';
import { unlessRefused } from '../../usage-error.ts';
import { startOf } from '../../workflow/events.ts';
import type { ReworkArchive, Written } from '../../workflow/result.ts';
import type { Attempt } from '../../workflow/start.ts';
import type { Steps } from '../../workflow/steps.ts';
import { diffText } from '../../workspace/diff.ts';
import type { Context } from '../context.ts';
import { keepProbes, writeLedger } from './archive.ts';
import { archiveFiles, redactedDocument } from './archive-files.ts';
import { readExcerpts } from './excerpts.ts';

// Each of these writes to a place that the journal has fixed, so a step that a crash cut short is simply done again.

export async function saveVerdict(
  { number, verdict, review }: Steps['verdict']['input'],
  context: Context,
): Promise<null> {
  const folder = attemptFolder(context.start.task.name, number);
  const settings = review && { review_settings: settingsOf(context, review.first) };
  if (review) await copyLogs(context, folder, verdict.runs ?? [], review.folders);
  await writeSealed(context, verdictPath(folder, verdict.stage), redactedDocument({ ...verdict, ...settings }));
  return null;
}

export async function saveAttempt(
  { number, record: given, ledger }: Steps['attempt']['input'],
  context: Context,
): Promise<Attempt> {
  const { root, repository, start } = context;
  const [task, now] = [start.task.name, new Date().toISOString()];
  const folder = attemptFolder(task, number);
  const verdicts = readVerdicts(root, folder);
  const previous = unlessRefused(() => readAttempt(root, task, number - 1));
  const record = redactedDocument({
    ...given,
    started_at: readAttempt(root, task, number)?.started_at ?? now,
    ended_at: given.reason === 'unfinished' ? null : now,
    verdict_set_digest: digestOfJson(verdicts),
    excerpts: await readExcerpts(repository, [{ ...given, tree: given.candidate_sha }], previous),
  });
  const diff = await diffText(repository, record.base.tree, record.candidate_sha);
  await writeRecord(root, `${folder}/change.diff`, redact(diff));
  keepProbes(record.findings, join(root, folder), context);
  if (ledger) await writeLedger(ledger, context);
  await writeSealed(context, `${folder}/attempt.json`, record);
  return { task, number, folder, ...record, verdicts };
}

export async function archiveReworks({ documents, ledger }: ReworkArchive, context: Context): Promise<Written> {
  if (ledger) await writeLedger(ledger, context);
  const failures: string[] = [];
  const began = startOf(context.events).at.replaceAll(':', '');
  const archive = documents.length > 0 ? `${taskFolder(context.start.task.name)}/reworks/${began}` : null;
  if (archive) {
    await ignoreLocalRecords(context.root);
    await writeArchive(join(context.root, archive), await archiveFiles(documents, failures));
  }
  return { archive, review: null, prd: null, archival_failures: failures };
}

function settingsOf({ config, start }: Context, first: boolean): ReviewSettings {
  const reviewer = { name: start.review.reviewers[0].name, first };
  const { execArgs, timeoutSecs } = roleSettings(config, 'reviewer', reviewer);
  const sourceOf = (name: keyof RoleConfig): string | null => {
    const layer = settingLayers(config, 'reviewer', reviewer).findLast(({ values }) => name in values);
    return layer ? `${layer.key}.${name}` : null;
  };
  return {
    round: first ? 'first' : 'rework',
    reviewer: reviewer.name,
    fix_level: start.review.fixLevel,
    exec_args: sourceOf('exec_args'),
    exec_args_values: execArgs.map((argument) => redact(argument)),
    timeout_secs: timeoutSecs,
    timeout_secs_source: sourceOf('timeout_secs'),
  };
}

/** Transcripts are bulky, so git is told to leave them alone. */
async function copyLogs({ root }: Context, folder: string, runs: ReviewRun[], calls: string[]): Promise<void> {
  for (const [index, { session_id }] of runs.entries()) {
    for (const suffix of ['.jsonl', '.stderr.log']) {
      const log = callFiles(calls[index] ?? '').log + suffix;
      if (!existsSync(log)) continue;
      const name = session_id.replace(/^\d+-/, '') + suffix;
      await writeRecord(root, `${folder}/logs/.gitignore`, '*\n');
      await writeRecord(root, `${folder}/logs/${name}`, redact(await readFile(log, 'utf8')));
    }
  }
}

async function writeSealed({ root, stateDir }: Context, path: string, record: object): Promise<void> {
  seal(stateDir, record);
  await writeRecord(root, path, formatDocument(record));
}
