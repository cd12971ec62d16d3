import { digestOfJson } from '../../digest.ts';
import { redact } from '../../evidence/redact.ts';
import { contractDigest } from '../../spec/digest.ts';
import { readContract } from '../../spec/read.ts';
import { programAround, programOf, relatedSpecs } from '../../store/programs.ts';
import { taskOfBranch, taskOfSpec } from '../../store/tasks.ts';
import { UsageError, unlessRefused } from '../../usage-error.ts';
import { countOf, nameSome, shellWord } from '../../wording.ts';
import type { Contract } from '../../workflow/contract.ts';
import { closingContract } from '../../workflow/program.ts';
import { NO_HISTORY, type RunStart } from '../../workflow/start.ts';
import { refuseConflict } from '../../workspace/base.ts';
import type { Repository } from '../../workspace/repository.ts';
import { takeSnapshot } from '../../workspace/snapshot.ts';
import { readProgram } from '../program/read.ts';
import { requireAgents } from '../role-settings.ts';
import { findStartingPoint, type StartingPoint } from './base.ts';
import { branchContract, currentBranch } from './branch-contract.ts';
import { findLastVerdict, readFixRequest } from './fix-request.ts';
import { readHistory, readOpenFindings } from './history.ts';
import { chooseChecks } from './own-checks.ts';
import { applyProfile } from './profile.ts';
import { commandsFor, type Request } from './request.ts';
import { readTrusted } from './trusted.ts';

/** A change is already there, and only the user knows whose it is. `answers` are the commands that say so. */
export class WhoseChange extends UsageError {
  readonly answers: { verify: string; develop: string };
  constructor(message: string, request: Request) {
    super(message);
    const { again, verify } = commandsFor(request);
    const base = request.base ? ` --base ${shellWord(request.base)}` : '';
    this.answers = { verify: verify + base, develop: `${again} --develop` };
  }
}

/** Reads and freezes all that any command needs. It writes nothing, and every refusal comes from here. */
export async function readStart(repository: Repository, typed: Request): Promise<RunStart> {
  const { root } = repository;
  const [snapshot, branch] = await Promise.all([
    takeSnapshot(repository),
    currentBranch(root),
    refuseConflict(repository),
  ]);
  const last = typed.plan.rounds || typed.report ? undefined : await findLastVerdict(repository, typed, branch);
  const request = last?.request ?? typed;
  const { host } = request;
  const point = await findStartingPoint(repository, snapshot, request, last?.base);
  const { base, judgedFrom } = point;

  const trustBranch = Boolean(request.trustBranch) || judgedFrom === null;
  const trusted = await readTrusted(repository, judgedFrom ?? base, { ...request, trustBranch });
  const { config, hasBaseConfig, records, ledger, notes, contract: specified } = trusted;
  const brief = request.brief ? redact(request.brief) : null;
  const contract = specified
    ? withPiecesChecks(root, specified)
    : await branchContract(repository, { branch, base, brief });
  const { plan, review } = await applyProfile({ ...request.plan, develop: point.develop }, host, trusted, contract);
  refuseUnclearChange(request, point, contract);

  const task = {
    spec: contract.path,
    branch,
    title: specified?.title ?? null,
    name: specified ? taskOfSpec(specified.path) : taskOfBranch(branch),
    specDigest: specified && contractDigest(specified),
    digestOnDisk: specified && digestOnDisk(root, specified.path),
    termsDigest: digestOfJson([base.tree, specified && contract, brief, review, config, plan.gate !== null]),
  };
  const known = { task, records, base, snapshot, ledger, review };
  const open = readOpenFindings(root, known);
  const checks = await chooseChecks(repository, request, {
    plan,
    contract,
    config,
    base,
    open,
    task,
    isSpecChosen: trusted.isSpecNamed || trusted.isSpecConfirmedHere || plan.record === 'run',
  });
  const history =
    plan.record === 'attempts'
      ? await readHistory(repository, {
          ...known,
          plan,
          contract: checks.contract,
          open,
          again: Boolean(request.again),
        })
      : NO_HISTORY;
  const isJudgedByBase = notes.length > 0;
  notes.push(...trusted.choiceNotes);
  if (last && last.attempt.candidate_sha !== snapshot.tree)
    notes.push(`The worktree has changed since attempt ${last.attempt.number}, whose findings these are.`);
  const started = {
    ...{ ...known, ...checks, plan, config, host, open, history, notes, isJudgedByBase, hasBaseConfig },
    program: request.program,
    programDigest: programDigest(root, contract.path),
    hint: request.hint ?? null,
    brief: specified && brief,
    commands: { ...commandsFor(typed), verify: commandsFor(request).verify },
  };
  const start = { ...started, fixRequest: readFixRequest(started, request, last?.attempt) };
  requireAgents({ config, host, start });
  return start;
}

/** Null where the file is gone, or not confirmed as it reads. */
export function digestOnDisk(root: string, spec: string): string | null {
  return unlessRefused(() => contractDigest(readContract(root, spec)));
}

/** It changes when a piece is confirmed, edited or removed, but not for a draft. Undefined outside a program. */
export function programDigest(root: string, spec: string): string | undefined {
  const digests = relatedSpecs(root, spec).flatMap((path) => digestOnDisk(root, path) ?? []);
  return digests.length > 0 ? digestOfJson(digests) : undefined;
}

/** A program's own specification has its pieces' checks, whether the user names the folder or the file. */
function withPiecesChecks(root: string, contract: Contract): Contract {
  const folder = programOf(root, contract.path) === null ? programAround(root, contract.path) : null;
  return folder === null ? contract : closingContract(contract, readProgram(root, folder));
}

function refuseUnclearChange(
  request: Request,
  { base, changed, develop }: StartingPoint,
  { allowNoop }: Contract,
): void {
  const { plan, continues } = request;
  if (continues) return;
  if (develop && request.develop === undefined && changed.length > 0) {
    throw new WhoseChange(
      `The worktree already differs from ${base.ref} in ${countOf(changed.length, 'file')} (${nameSome(changed)}). Is that the work to verify (--no-develop), or is the work still to be done on top of it (--develop)?`,
      request,
    );
  }
  if (changed.length > 0 || allowNoop) return;
  if (request.develop === false) {
    throw new UsageError(
      `Nothing differs from ${base.ref}, so --no-develop has no change to verify. Name an earlier commit with --base, or leave the flag out.`,
    );
  }
  if (plan.review && !plan.develop)
    throw new UsageError(
      `Nothing differs from ${base.ref}, and an empty change is not a pass. Name an earlier commit with --base.`,
    );
}
