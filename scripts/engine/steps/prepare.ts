import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { equipScratch } from '../../evidence/scratch-checkout.ts';
import { findSuspiciousEdits } from '../../evidence/suspicious-edits.ts';
import { CONFIG_FILE } from '../../record-paths.ts';
import { retryBrief } from '../../roles/retry-brief.ts';
import type { BriefContext } from '../../roles/role.ts';
import { ROLES } from '../../roles/roles.ts';
import { callFiles } from '../../store/call-files.ts';
import { fingerprint, fingerprintRecords } from '../../store/fingerprints.ts';
import type { Assignment } from '../../workflow/assignment.ts';
import { outcomesOf } from '../../workflow/events.ts';
import type { Target } from '../../workflow/facts.ts';
import type { Call, Pause, Steps } from '../../workflow/steps.ts';
import { carryDependencies } from '../../workspace/carry.ts';
import { syncCheckout } from '../../workspace/checkout.ts';
import { type Context, findProbes, scratchOf } from '../context.ts';
import { withHints } from '../hints.ts';
import { keepBeforeWorker } from '../owners/keep.ts';
import { userEditsSection } from '../owners/user-edits.ts';
import { resolveRole } from '../role-settings.ts';

/** Gives an agent a place to work and a brief. */
export async function prepareCall(
  { assignment, retry }: Steps['prepare']['input'],
  context: Context,
): Promise<Steps['prepare']['outcome']> {
  const pause = budgetPause(context);
  if (pause) return { pause };

  const { role } = assignment;
  const label = 'label' in assignment ? assignment.label : undefined;
  if (label) await keepBeforeWorker(context, label);
  const { seat, first } = role === 'reviewer' ? assignment : { seat: 0, first: false };
  const { byHost, model } = resolveRole(context, role, { seat, first });
  const [cwd, folder] = await Promise.all([preparePlace(assignment, retry !== null, context), makeCallFolder(context)]);
  const briefContext = briefContextOf({ cwd, folder, retry, seat }, context);
  if (role === 'reviewer' && !retry && !isRecheck(assignment))
    briefContext.suspiciousEdits = await findSuspiciousEdits(scratchOf(context, assignment.target));
  const { sections, task, note } = retry
    ? retryBrief(retry, ROLES[role].schema)
    : await ROLES[role].brief(withHints(assignment, context.events), briefContext);
  const userEdits = retry ? null : await userEditsSection(assignment, context);
  const handover = byHost
    ? `Write your reply to ${briefContext.files.reply}, which is allowed, and end with just "done". If you cannot write files, end with the reply itself.`
    : null;
  await writeFile(briefContext.files.brief, `${[...sections, userEdits, handover].filter(Boolean).join('\n\n')}\n`);
  await writeFile(briefContext.files.task, JSON.stringify({ role, ...task }));

  const { root, start, key } = context;
  const fingerprints =
    ROLES[role].place === 'worktree' ? fingerprintRecords(root, start.contract.path, start.records) : null;
  return {
    id: key.replace(/(\d+)-prepare$/, (_, position) => String(Number(position) + 1)),
    role,
    isRecheck: isRecheck(assignment),
    byHost,
    needsNewAgent: !retry && 'independence' in assignment && assignment.independence === 'strict',
    model,
    seat,
    first,
    cwd,
    folder,
    retry,
    label,
    fingerprints,
    staged: retry && fingerprint(briefContext.files.staging),
    at: new Date().toISOString(),
    note,
  };
}

/** A format-only retry keeps the staging directory of the call that it repeats. */
export function briefContextOf(
  { cwd, folder, retry, seat }: Pick<Call, 'cwd' | 'folder' | 'retry' | 'seat'>,
  context: Context,
): BriefContext {
  const { start, repository } = context;
  const files = { ...callFiles(folder), staging: callFiles(retry?.folder ?? folder).staging };
  const unspecified = start.task.specDigest === null;
  return {
    contract: start.contract,
    unspecified,
    prompt: start.review.reviewers[seat]?.prompt ?? null,
    repository,
    cwd,
    files,
    findProbes: (name) => findProbes(context, name),
  };
}

/** Does early what a judge's call would wait for. That call does again whatever failed here, and reports it. */
export async function warmCheckouts(target: Target, context: Context): Promise<null> {
  const folders = (['reading', 'running'] as const).map((name) => scratchOf(context, target, name).cwd);
  await Promise.allSettled(folders.map((folder) => syncCheckout(context.repository, folder, target)));
  return null;
}

export async function warmGate(target: Target, context: Context): Promise<null> {
  const { cwd } = scratchOf(context, target, 'running');
  await Promise.allSettled([carryDependencies(context.repository, cwd, context.config.carry)]);
  return null;
}

function budgetPause({ config, events }: Context): Pause | null {
  const spent = outcomesOf(events, 'launch').reduce((sum, { costMicros = 0 }) => sum + costMicros, 0) / 1e6;
  if (config.max_cost_usd === undefined || spent < config.max_cost_usd) return null;
  const message = `Agents have cost $${spent.toFixed(2)}, and max_cost_usd is ${config.max_cost_usd}. Raise it in ${CONFIG_FILE} to go on.`;
  return { reason: 'budget', message };
}

/** A format-only retry finds the checkout as the call before it left it, with a gate's probes. */
async function preparePlace(assignment: Assignment, isRetry: boolean, context: Context): Promise<string> {
  const { place } = ROLES[assignment.role];
  if (place === 'worktree' || !('target' in assignment)) return context.root;
  // Judges that work at the same time share no checkout, since an agent that is a program could write to it.
  const seat = assignment.role === 'reviewer' && assignment.seat > 0 ? `-${assignment.seat + 1}` : '';
  const scratch = scratchOf(context, assignment.target, isRecheck(assignment) ? 'rechecking' : place + seat);
  if (!isRetry)
    await (place === 'running' ? equipScratch(scratch) : syncCheckout(scratch.repository, scratch.cwd, scratch.target));
  return scratch.cwd;
}

function isRecheck(assignment: Assignment): boolean {
  return assignment.role === 'reviewer' && assignment.purpose === 'recheck';
}

/** Its name is random, so that a path does not tell a reviewer how far the run has come. */
async function makeCallFolder({ journal }: Context): Promise<string> {
  await mkdir(join(journal.folder, 'calls'), { recursive: true });
  const folder = await mkdtemp(join(journal.folder, 'calls/'));
  await mkdir(callFiles(folder).staging);
  return folder;
}
