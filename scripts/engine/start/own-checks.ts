import { onlyInspects } from '../../evidence/commands.ts';
import { findDeclaredChecks } from '../../evidence/declared-checks/find.ts';
import { findSandbox } from '../../evidence/sandbox.ts';
import { CONFIG_FILE } from '../../record-paths.ts';
import { isSealed, seal } from '../../store/seals.ts';
import { UsageError } from '../../usage-error.ts';
import { type Contract, type Criterion, commandsOf } from '../../workflow/contract.ts';
import type { RunStart } from '../../workflow/start.ts';
import type { Repository } from '../../workspace/repository.ts';
import { commandsFor, type Request } from './request.ts';

type Known = Pick<RunStart, 'plan' | 'contract' | 'config' | 'base' | 'open' | 'task'> & {
  /** Whether the user named the specification, confirmed it on this machine, or asked for its loop. */
  isSpecChosen: boolean;
};

/** Commands that the user did not choose would have to run outside the sandbox. `answers` are the two ways to go on. */
export class NeedsConsent extends UsageError {
  readonly question: string;
  readonly answers: { run: string; skip: string };
  constructor(why: string, request: Request) {
    const question = `${why}\nThese checks run this branch's code, which may be a stranger's.`;
    super(`${question} Pass --checks to run them outside the sandbox, or --no-checks to leave them out.`);
    this.question = `${question} Run them outside the sandbox?`;
    const again = (checks: boolean): string => commandsFor({ ...request, checks }).again;
    this.answers = { run: again(true), skip: again(false) };
  }
}

/** Adds the repository's own checks to a contract, and decides where they run. */
export async function chooseChecks(
  repository: Repository,
  request: Request,
  known: Known,
): Promise<Pick<RunStart, 'contract' | 'isConfined' | 'checksLeftOut'>> {
  const { plan, config, isSpecChosen } = known;
  const { criteria, checksLeftOut } = await listChecks(repository, request, known);
  const commands = plan.checks ? commandsOf(criteria) : [];
  const isChosen = ({ isOwn }: Criterion): boolean => (isOwn ? config.checks !== undefined : isSpecChosen);
  const chosen = plan.checks ? commandsOf(criteria.filter(isChosen)) : [];
  const unchosen = commands.filter((command) => !chosen.includes(command));

  const isAgreedNow = Boolean(request.checks || process.env.CI);
  // Whoever chose a command that runs this branch's code has agreed to run that code. For a pull request, no earlier word counts.
  const wasAgreed =
    !request.target?.isStrangers &&
    (chosen.some((command) => !onlyInspects(command)) || isSealed(repository.stateDir, consentFor(known.task.branch)));
  const mustConfine = request.target?.isStrangers ? commands : unchosen;
  // With no check at all, `setup` still builds the branch for a reviewer's command.
  const isOnlySetup = commands.length === 0 && plan.record !== 'run';
  const isConfined = !isAgreedNow && !wasAgreed && (mustConfine.length > 0 || isOnlySetup);
  if (isConfined && mustConfine.length > 0 && !(await findSandbox()))
    throw new NeedsConsent(
      `No sandbox can start here to run ${mustConfine.map((each) => `\`${each}\``).join(', ')}.`,
      request,
    );
  return { contract: { ...known.contract, criteria }, isConfined, checksLeftOut };
}

async function listChecks(
  repository: Repository,
  request: Request,
  known: Known,
): Promise<{ criteria: Criterion[]; checksLeftOut: string | null }> {
  const { plan, contract, isSpecChosen } = known;
  if (!plan.checks) return { criteria: contract.criteria, checksLeftOut: null };
  if (request.checks === false) {
    const criteria = isSpecChosen ? contract.criteria : contract.criteria.map((each) => ({ ...each, command: null }));
    const what = commandsOf(criteria).length > 0 ? "The repository's own checks were not run" : 'No check was run';
    return { criteria, checksLeftOut: `${what}, because of --no-checks.` };
  }
  const specified = commandsOf(contract.criteria);
  const own = (await findOwnChecks(repository, known)).filter((command) => !specified.includes(command));
  const isNone = specified.length + own.length === 0 && known.task.specDigest === null;
  return {
    criteria: [...contract.criteria, ...own.map((command) => ownCriterion(command, contract))],
    checksLeftOut: isNone
      ? `No check was run, because none was found on the base; "checks" in ${CONFIG_FILE} can name some.`
      : null,
  };
}

/** A detached HEAD has no name to remember. */
export function rememberConsent(stateDir: string, branch: string): void {
  if (branch !== 'HEAD') seal(stateDir, consentFor(branch));
}

/** A plan without them still runs those that an earlier command found red, since nothing else could close that. */
async function findOwnChecks(repository: Repository, { plan, config, base, open }: Known): Promise<string[]> {
  const red = open.flatMap(({ source, title, repro }) => (source === 'check' && title === repro ? title : []));
  if (!plan.ownChecks && red.length === 0) return [];
  const commands = config.checks ?? (await findDeclaredChecks(repository, base.tree));
  return commands.filter((command) => plan.ownChecks || red.includes(command));
}

function ownCriterion(command: string, { criteria }: Contract): Criterion {
  const knownFailures = criteria[0]?.knownFailures;
  return {
    id: command,
    text: '',
    line: 0,
    batch: null,
    command,
    expect: { exit: 0, contains: [] },
    assertion: null,
    manual: null,
    knownFailures,
    isOwn: true,
  };
}

function consentFor(branch: string): object {
  return { runsOutsideSandbox: branch };
}
