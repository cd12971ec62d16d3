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
import { seal } from '../../store/seals.ts';
import { attemptFolder, readAttempt, readVerdicts, taskFolder, verdictPath } from '../../store/tasks.ts';
import { writeRecord } from '../../store/write-record.ts';
import type { Archived, StageClosing } from '../../workflow/close.ts';
import { startOf } from '../../workflow/events.ts';
import type { StageStart } from '../../workflow/stage/state.ts';
import { diffText } from '../../workspace/diff.ts';
import type { Context, Performers } from '../context.ts';
import { writeLedger } from './archive.ts';
import { archiveFiles, redactedDocument } from './archive-files.ts';

/** Each writes to a place that the journal has fixed, so a step that a crash cut short is simply done again. */
export const STAGE_PERFORMERS: Pick<Performers, 'verdict' | 'attempt'> = {
  async verdict({ number, verdict, review }, context) {
    const folder = attemptFolder(taskOf(context), number);
    const settings = review && { review_settings: settingsOf(context, review.first) };
    if (review) await copyLogs(context, folder, verdict.runs ?? [], review.folders);
    await writeSealed(context, verdictPath(folder, verdict.stage), redactedDocument({ ...verdict, ...settings }));
    return null;
  },

  async attempt({ number, record: given, ...ledger }, context) {
    const { root, repository } = context;
    const [task, now] = [taskOf(context), new Date().toISOString()];
    const folder = attemptFolder(task, number);
    const hasEnded = given.reason !== 'unfinished';
    const verdicts = readVerdicts(root, folder);
    const record = redactedDocument({
      ...given,
      started_at: readAttempt(root, task, number)?.started_at ?? now,
      ended_at: hasEnded ? now : null,
      verdict_set_digest: digestOfJson(verdicts),
    });
    const diff = await diffText(repository, record.base.tree, record.candidate_sha);
    await writeRecord(root, `${folder}/change.diff`, redact(diff));
    if (hasEnded) await writeLedger(ledger, context);
    await writeSealed(context, `${folder}/attempt.json`, record);
    return { task, number, folder, ...record, verdicts };
  },
};

export async function archiveStage(
  { ending, documents, ...ledger }: StageClosing,
  context: Context,
): Promise<Archived> {
  if (ledger.ledgerTampered) await writeLedger(ledger, context);
  const failures: string[] = [];
  const began = startOf(context.events).at.replaceAll(':', '');
  const reworks = documents.length > 0 ? `${taskFolder(taskOf(context))}/reworks/${began}` : null;
  if (reworks) writeArchive(join(context.root, reworks), await archiveFiles(documents, failures));
  return {
    ...ending,
    archive: ending.verdict?.folder ?? reworks,
    review: null,
    prd: null,
    archival_failures: failures,
  };
}

function taskOf({ start }: Context): string {
  return (start.stage as StageStart).task;
}

function settingsOf({ config, start }: Context, first: boolean): ReviewSettings {
  const reviewer = { name: start.review.reviewer, first };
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
