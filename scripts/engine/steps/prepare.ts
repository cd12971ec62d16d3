import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { redact } from '../../evidence/redact.ts';
import { equipScratch } from '../../evidence/scratch-checkout.ts';
import { CONFIG_FILE } from '../../record-paths.ts';
import type { Brief, BriefContext } from '../../roles/role.ts';
import { ROLES } from '../../roles/roles.ts';
import { formatRetryBrief } from '../../roles/worker-brief.ts';
import { callFiles } from '../../store/call-files.ts';
import { fingerprint, fingerprintRecords } from '../../store/fingerprints.ts';
import type { Assignment, FormatRetry } from '../../workflow/assignment.ts';
import { outcomesOf } from '../../workflow/events.ts';
import type { Call, Pause, Steps } from '../../workflow/steps.ts';
import { syncCheckout } from '../../workspace/checkout.ts';
import { cast } from '../casting.ts';
import { type Context, scratchOf } from '../context.ts';

/** Gives an agent a place to work and a brief. */
export async function prepareCall(
  { assignment, retry }: Steps['prepare']['input'],
  context: Context,
): Promise<Steps['prepare']['outcome']> {
  const pause = budgetPause(context);
  if (pause) return { pause };

  const { role } = assignment;
  const first = role === 'reviewer' && assignment.first;
  const { byHost, model } = cast(context, role, first);
  const [cwd, folder] = await Promise.all([preparePlace(assignment, context), makeCallFolder(context)]);
  const briefContext = briefContextOf({ cwd, folder, retry }, context);
  const { sections, task, note } = retry ? await retryBrief(retry) : await ROLES[role].brief(assignment, briefContext);
  const handover = byHost
    ? `Write your reply to ${briefContext.files.reply}, which is allowed, and end with just "done". If you cannot write files, end with the reply itself.`
    : null;
  await writeFile(briefContext.files.brief, `${[...sections, handover].filter(Boolean).join('\n\n')}\n`);
  await writeFile(briefContext.files.task, JSON.stringify({ role, ...task }));

  const { root, start, events } = context;
  const id = String(outcomesOf(events, 'prepare').filter((each) => 'id' in each).length + 1);
  const fingerprints =
    ROLES[role].place === 'worktree' ? fingerprintRecords(root, start.contract.path, start.records) : null;
  return {
    id,
    role,
    byHost,
    model,
    first,
    cwd,
    folder,
    retry,
    fingerprints,
    staged: retry && fingerprint(briefContext.files.staging),
    at: new Date().toISOString(),
    note,
  };
}

/** A format-only retry keeps the staging directory of the call that it repeats. */
export function briefContextOf(
  { cwd, folder, retry }: Pick<Call, 'cwd' | 'folder' | 'retry'>,
  { start, repository }: Context,
): BriefContext {
  const files = { ...callFiles(folder), staging: callFiles(retry?.folder ?? folder).staging };
  const unspecified = start.stage?.spec === null;
  return { contract: start.contract, unspecified, prompt: start.review.prompt, repository, cwd, files };
}

function budgetPause({ config, events }: Context): Pause | null {
  const spent = outcomesOf(events, 'launch').reduce((sum, { costMicros = 0 }) => sum + costMicros, 0) / 1e6;
  if (config.max_cost_usd === undefined || spent < config.max_cost_usd) return null;
  const message = `Agents have cost $${spent.toFixed(2)}, and max_cost_usd is ${config.max_cost_usd}. Raise it in ${CONFIG_FILE} to go on.`;
  return { reason: 'budget', message };
}

async function preparePlace(assignment: Assignment, context: Context): Promise<string> {
  const { place } = ROLES[assignment.role];
  if (place === 'worktree' || !('target' in assignment)) return context.root;
  const scratch = scratchOf(context, assignment.target, place);
  await (place === 'running' ? equipScratch(scratch) : syncCheckout(scratch.repository, scratch.cwd, scratch.target));
  return scratch.cwd;
}

/** Its name is random, so that a path does not tell a reviewer how far the run has come. */
async function makeCallFolder({ journal }: Context): Promise<string> {
  await mkdir(join(journal.folder, 'calls'), { recursive: true });
  const folder = await mkdtemp(join(journal.folder, 'calls/'));
  await mkdir(callFiles(folder).staging);
  return folder;
}

async function retryBrief({ folder, error }: FormatRetry): Promise<Brief> {
  const earlier = callFiles(folder);
  return {
    sections: formatRetryBrief(error, redact(await readFile(earlier.reply, 'utf8'))),
    task: JSON.parse(await readFile(earlier.task, 'utf8')),
  };
}
