import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { refuseExecArgs } from '../agents/exec-args.ts';
import type { AgentSettings } from '../agents/launcher.ts';
import { chooseAgent, launcherFor } from '../agents/launchers.ts';
import { roleSettings } from '../agents/settings.ts';
import type { Session } from '../engine/session.ts';
import { findDeclaredChecks } from '../evidence/declared-checks/find.ts';
import { redact } from '../evidence/redact.ts';
import { packPath } from '../pack.ts';
import { RECORDS } from '../record-paths.ts';
import { quotedSection } from '../roles/brief-text.ts';
import { draftSpec, type Origin } from '../spec/draft/draft.ts';
import { parseContract } from '../spec/parse.ts';
import { readSource } from '../spec/source.ts';
import { callFiles } from '../store/call-files.ts';
import { fingerprint } from '../store/fingerprints.ts';
import { readConfig } from '../store/records.ts';
import { UsageError } from '../usage-error.ts';
import { nameSome } from '../wording.ts';
import type { Snapshot } from '../workflow/facts.ts';
import { controlPath } from '../workspace/checkout-state.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';
import { restoreTree } from '../workspace/restore.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { changedPaths, overlayTree } from '../workspace/trees.ts';

const MAX_CALLS = 2;
const REPLY =
  '{"status":"completed","termination":"completed","changed_files":[],"checks":[],"tool_failures":[],"artifacts":[],"blocker":null}';

/** What the user asked for, and where its specification goes. */
export interface Drafting {
  origin: Origin;
  request: string;
  spec: string;
}

/** Has an agent write the specification, unconfirmed, unless one has done so. It gives the reason where that failed. */
export async function draftTask(session: Session, drafting: Drafting, signal: AbortSignal): Promise<string | null> {
  const { root, stateDir } = session;
  const { origin, spec } = drafting;
  const [doneFile, startFile] = [controlPath(root, 'drafted'), controlPath(root, 'before-draft.json')];
  if (existsSync(doneFile)) return null;
  const repository = await openRepository(root, stateDir);
  const snapshot = await takeSnapshot(repository);
  if (existsSync(startFile))
    await refuseLeftovers(repository, JSON.parse(readFileSync(startFile, 'utf8')), snapshot, spec);
  writeFileSync(startFile, JSON.stringify(snapshot));
  const records = fingerprint(join(root, RECORDS));
  if (!existsSync(join(root, spec)))
    await draftSpec(root, origin, await findDeclaredChecks(repository, snapshot.tree), () => spec);

  console.error(`An agent is drafting ${spec}.`);
  let fault: string | null = null;
  for (let call = 1; call === 1 || (fault && call <= MAX_CALLS); call++) {
    const failure = await callAgent(session, drafting, fault, signal);
    await keepOnlyDraft(repository, snapshot, spec);
    if (fingerprint(join(root, RECORDS)) !== records) throw new UsageError(overstepped(`edited ${RECORDS}/`, root));
    if (failure) {
      rmSync(startFile);
      return failure;
    }
    fault = findFault(root, spec);
  }
  writeFileSync(doneFile, '');
  return null;
}

/** Why the specification could not be confirmed as it reads. */
export function findFault(root: string, spec: string): string | null {
  try {
    parseContract(readSource(root, spec), spec);
    return null;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

/** The developer's agent drafts. It throws where there is none. */
export function drafterOf(root: string): AgentSettings {
  const config = readConfig(root);
  const settings = roleSettings(config, 'developer', { name: null, first: false });
  const agent = chooseAgent(settings.agent ?? config.agent);
  const refusal = typeof agent === 'string' && refuseExecArgs(agent, settings.execArgs, 'roles.developer.exec_args');
  if (refusal) throw new UsageError(refusal);
  return { ...settings, agent };
}

async function callAgent(
  { root, stateDir }: Session,
  drafting: Drafting,
  fault: string | null,
  signal: AbortSignal,
): Promise<string | null> {
  const settings = drafterOf(root);
  const files = callFiles(join(stateDir, 'draft'));
  rmSync(dirname(files.task), { recursive: true, force: true });
  for (const folder of [files.staging, dirname(files.log)]) mkdirSync(folder, { recursive: true });
  const { spec, request } = drafting;
  writeFileSync(files.task, JSON.stringify({ role: 'developer', purpose: 'draft', spec, request, checks: [] }));
  const { status, message } = await launcherFor(settings.agent)({
    ...{ ...settings, role: 'developer', schema: 'worker-result', retry: null, spent: {}, signal },
    ...{ brief: briefFor(root, drafting, fault), cwd: root, staging: files.staging, task: files.task, log: files.log },
    onActivity: () => {},
    isWhole: (reply) => reply.trim() === REPLY,
  });
  // The file is the result, so the reply is not read.
  return status === 'completed' ? null : redact(`The agent's call ended as ${status}${message ? `: ${message}` : '.'}`);
}

function briefFor(root: string, { spec, request }: Drafting, fault: string | null): string {
  const skill = readFileSync(packPath('skills/draft-spec/SKILL.md'), 'utf8');
  return [
    skill.slice(skill.indexOf('\n# ')).trim(),
    `## This time\n\nWork in ${root}. Step 1 is done: the draft is ${spec}. Edit that file and no other, keep it one specification, and run no veriloop command. Nobody can answer a question, so decide, and list your assumptions under its risk focus. Give it a title that would do as a commit's subject. The user reads the file and confirms it afterwards.`,
    quotedSection('The request', request),
    quotedSection('Why the file cannot be confirmed yet', fault),
    `## Your reply\n\nOnce the file is written, your whole reply is:\n\n${REPLY}\n`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** After a crash nobody knows whether an edit is the agent's or the user's, so it is neither undone nor built on. */
async function refuseLeftovers(repository: Repository, before: Snapshot, now: Snapshot, spec: string): Promise<void> {
  const { root } = repository;
  if (now.commit !== before.commit) throw new UsageError(overstepped('made a commit', root));
  const edited = (await changedPaths(repository, before.tree, now.tree)).filter((path) => path !== spec);
  if (edited.length > 0) {
    throw new UsageError(
      `An interrupted agent may have edited ${nameSome(edited)} while it was only to draft. Undo that in ${root}, or move it elsewhere, then type the same command.`,
    );
  }
}

/** Any other edit would be part of the run's base, and be committed with no review. And only the user confirms. */
async function keepOnlyDraft(repository: Repository, before: Snapshot, spec: string): Promise<void> {
  const { root } = repository;
  const now = await takeSnapshot(repository);
  if (now.commit !== before.commit) throw new UsageError(overstepped('made a commit', root));
  await restoreTree(repository, now.tree, await overlayTree(repository, before.tree, now.tree, [spec]));
  const file = join(root, spec);
  if (existsSync(file))
    writeFileSync(file, readSource(root, spec).replace(/^ *["']?confirmed["']? *:.*sha256:.*\r?\n/gm, ''));
}

function overstepped(act: string, root: string): string {
  return `The agent ${act} while it was only to draft, so nothing runs. Undo that in ${root}, then type the same command.`;
}
