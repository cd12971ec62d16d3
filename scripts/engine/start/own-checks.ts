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
  const { plan, contract, config, isSpecChosen } = known;
  // For a pull request no earlier choice or consent counts, and `setup` is confined even where no check runs.
  const isStrangers = Boolean(request.target?.isStrangers) && !request.checks && !process.env.CI;
  if (!plan.checks) return { contract, isConfined: isStrangers, checksLeftOut: null };
  if (request.checks === false) {
    const criteria = isSpecChosen ? contract.criteria : contract.criteria.map((each) => ({ ...each, command: null }));
    const what = commandsOf(criteria).length > 0 ? "The repository's own checks were not run" : 'No check was run';
    return {
      contract: { ...contract, criteria },
      isConfined: isStrangers,
      checksLeftOut: `${what}, because of --no-checks.`,
    };
  }

  const specified = commandsOf(contract.criteria);
  const own = (await findOwnChecks(repository, known)).filter((command) => !specified.includes(command));
  const criteria = [...contract.criteria, ...own.map((command) => ownCriterion(command, contract))];
  const checksLeftOut =
    specified.length + own.length === 0 && known.task.specDigest === null
      ? `No check was run, because none was found on the base; "checks" in ${CONFIG_FILE} can name some.`
      : null;
  // Whoever chose a command that runs this branch's code has agreed to run that code.
  const chosen = [...(isSpecChosen ? specified : []), ...(config.checks ? own : [])];
  const unchosen = commandsOf(criteria).filter((command) => !chosen.includes(command));
  const isAgreed =
    request.checks ||
    process.env.CI ||
    chosen.some((command) => !onlyInspects(command)) ||
    isSealed(repository.stateDir, consentFor(known.task.branch));
  const isConfined = isStrangers || (unchosen.length > 0 && !isAgreed);
  if (isConfined && !(await findSandbox()))
    throw new NeedsConsent(
      `No sandbox can start here to run ${unchosen.map((each) => `\`${each}\``).join(', ')}.`,
      request,
    );
  return { contract: { ...contract, criteria }, isConfined, checksLeftOut };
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
