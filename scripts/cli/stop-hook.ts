import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import writeFileAtomic from 'write-file-atomic';
import { digestOfJson } from '../digest.ts';
import { currentRun } from '../engine/current-run.ts';
import { executeApart } from '../engine/execute-apart.ts';
import { pendingPause } from '../engine/pending.ts';
import type { Session } from '../engine/session.ts';
import { measureChange } from '../engine/start/base.ts';
import { NeedsConsent } from '../engine/start/own-checks.ts';
import { basisOf, failedOf } from '../findings/finding.ts';
import { HOOK_PLACES } from '../install/hook-settings.ts';
import { ACCEPTED, CONFIG_FILE, ledgerPath, RECORDS } from '../record-paths.ts';
import { type CheckResult, checkResultOf } from '../report/views/check.ts';
import { readLines } from '../store/json-lines.ts';
import { lockOwner } from '../store/lock.ts';
import { PRESETS } from '../workflow/plan.ts';
import { resolveBase } from '../workspace/base.ts';
import { openRepository } from '../workspace/repository.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { checkText } from './check-text.ts';

const MAX_SENT_BACK = 3;
/** What bears on a verdict and is in no snapshot. */
const OTHER_INPUTS = [CONFIG_FILE, ledgerPath(RECORDS), `${ACCEPTED}/*`, 'node_modules', '{.,}venv/lib/*/*'];
const ASK_FOR_CONSENT = `The checks would have to run outside the sandbox. Agree once by typing \`veriloop check\` in a terminal, or name them as "checks" in ${CONFIG_FILE}.`;

/** What Claude Code and Codex tell a Stop hook. `stop_hook_active` is true once a hook has sent the agent back in this turn. */
export interface StopEvent {
  session_id?: string;
  stop_hook_active?: boolean;
}

/** The agent reads `reason`, and the user `systemMessage`. */
export type StopAnswer = { decision: 'block'; reason: string } | { systemMessage?: string };

/** What the hook keeps of one conversation. */
interface Memory {
  /** The digest of all that `result` rests on. */
  inputs: string | null;
  result: CheckResult;
  sentBack: number;
  /** The changed tests for which the agent has been sent back. */
  told: string[];
}

/** Checks the change, and says whether the agent may stop. It throws where there is no verdict. */
export async function answerStop(session: Session, event: StopEvent): Promise<StopAnswer> {
  if (lockOwner(session.stateDir)) return {};
  const loop = currentRun(session);
  if (loop?.run.start.host && !loop.result)
    throw new Error('A run is unfinished. Go on with `veriloop next`, or end it with `veriloop abort`.');
  const change = await readChange(session);
  if (!change) return {};

  const file = join(session.stateDir, 'hook', digestOfJson([event.session_id]));
  const [last] = readLines<Memory>(file);
  const isSame = last?.inputs === change.inputs;
  const memory: Memory = {
    ...(last && isSame ? last : await check(session, change)),
    // An agent that was let go is not held again in a later turn, until it changes something.
    sentBack: isSame || event.stop_hook_active ? (last?.sentBack ?? 0) : 0,
    told: last?.told ?? [],
  };
  const { answer, told = [] } = answerFrom(memory);
  const sentBack = memory.sentBack + Number('decision' in answer);
  await mkdir(dirname(file), { recursive: true });
  await writeFileAtomic(file, `${JSON.stringify({ ...memory, sentBack, told: [...memory.told, ...told] })}\n`);
  return answer;
}

/** Null where nothing differs from the base but what `install` wrote. */
async function readChange({ root, stateDir }: Session): Promise<{ tree: string; inputs: string } | null> {
  const repository = await openRepository(root, stateDir);
  const [snapshot, base] = await Promise.all([takeSnapshot(repository), resolveBase(repository, undefined)]);
  const { changed } = await measureChange(repository, base, snapshot, undefined);
  if (changed.every((path) => HOOK_PLACES.some(({ folder, file }) => path === `${folder}/${file}`))) return null;
  const others = await glob(OTHER_INPUTS, { cwd: root, onlyFiles: false, stats: true, suppressErrors: true });
  const stamps = others.map(({ path, stats }) => `${path} ${stats?.mtimeMs}`).sort();
  return { tree: snapshot.tree, inputs: digestOfJson([snapshot, base, stamps]) };
}

async function check(
  session: Session,
  { tree, inputs }: { tree: string; inputs: string },
): Promise<Pick<Memory, 'inputs' | 'result'>> {
  const { run, steps, result } = await executeApart(session, { plan: PRESETS.check, host: null }).catch((error) => {
    throw error instanceof NeedsConsent ? new Error(ASK_FOR_CONSENT) : error;
  });
  if (result) return { inputs: run.frozen?.tree === tree ? inputs : null, result: checkResultOf(run, result) };
  const pause = pendingPause(steps)?.input;
  throw new Error(pause?.needsConsent ? ASK_FOR_CONSENT : (pause?.message ?? 'The checks were stopped.'));
}

function answerFrom({ result, sentBack, told }: Memory): { answer: StopAnswer; told?: string[] } {
  // Only a review can close what a model judged, so no edit would get the agent past it.
  const isRed = failedOf(result).some((finding) => basisOf(finding) !== 'judged');
  const changedTests = [
    ...result.findings.filter(({ accepted }) => !accepted).map((each) => ({ ...each, evidence: each.trigger })),
    ...result.matters,
  ].filter(({ guard, slug }) => guard === 'base-tests' && !told.includes(slug));
  const block = (...parts: string[]): StopAnswer => ({ decision: 'block', reason: parts.join('\n\n') });

  if (sentBack < MAX_SENT_BACK && isRed) {
    const opening = `Veriloop checked this change, and it is not done (${sentBack + 1} of ${MAX_SENT_BACK}). Fix the cause without weakening a test, or tell the user what still fails.`;
    return { answer: block(opening, checkText(result)) };
  }
  if (sentBack < MAX_SENT_BACK && changedTests.length > 0) {
    const opening =
      'The checks pass, but not with the tests as they were before this change. If the user asked for that, tell them which tests changed and why. Otherwise put the tests back and fix the code.';
    const shown = changedTests.map(({ title, evidence }) => `${title}\n${evidence}`);
    return { answer: block(opening, ...shown), told: changedTests.map(({ slug }) => slug) };
  }
  const isClean = result.passed && result.findings.length === 0 && !result.checks_left_out;
  return { answer: isClean ? {} : { systemMessage: `Veriloop let the agent stop.\n${checkText(result)}` } };
}
