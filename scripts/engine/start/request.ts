import { shellWord } from '../../wording.ts';
import type { Plan } from '../../workflow/plan.ts';
import type { Commands, HostAbilities } from '../../workflow/start.ts';

/** What the user typed. Paths are relative to the repository root, but for `report`. */
export interface Request {
  /** The command's preset. */
  plan: Plan;
  host: HostAbilities | null;
  /** Where there is none, one is picked if any applies. */
  spec?: string;
  /** Whether `spec` was picked for the user, who did not type it. */
  isPicked?: boolean;
  /** Whether no specification is to apply. */
  noSpec?: boolean;
  /** The folder that was named in place of a specification. */
  program?: string;
  /** The file that `fix` works from. */
  report?: string;
  base?: string;
  /** Whether the work is still to be done. Undefined where the user has not said. */
  develop?: boolean;
  continues?: boolean;
  hint?: string;
  brief?: string;
  trustBranch?: boolean;
  /** True lets checks that the user did not choose run outside the sandbox, and false leaves them out. */
  checks?: boolean;
  /** Whether a snapshot that has its verdict is to be verified anew. */
  again?: boolean;
  /** Set for a change that is not the worktree's: the flags that name it and its base, and whether it is a pull request. */
  target?: { words: string[]; isStrangers: boolean };
}

export function delivers({ delivery = [] }: Plan): boolean {
  return delivery.includes('commit') || delivery.includes('pr');
}

type Word = string | false | null | undefined;

/** The one place that turns a request back into commands, with every flag that holds for the whole of it. */
export function commandsFor(request: Request): Commands {
  const { plan, host, spec, noSpec, program, report, base, brief, trustBranch, checks } = request;
  const type = (...words: Word[]): string =>
    ['veriloop', ...words, trustBranch && '--trust-branch'].flatMap((word) => (word ? shellWord(word) : [])).join(' ');
  const abilities = [
    host?.freshAgents && '--fresh-agents',
    host?.modelOverrides && '--model-overrides',
    host?.parallel && '--parallel',
  ];
  if (plan.record === 'run') {
    const task = [program ?? spec, !plan.prd && '--no-prd', ...(plan.delivery ?? []).map((flag) => `--${flag}`)];
    const again = host ? type('start', ...task, ...abilities) : type('run', ...task);
    const fix = `${again} --continue`;
    return {
      again,
      unattended: type('run', ...task),
      retry: `${fix} --hint "..."`,
      verify: `${again} --no-develop`,
      fix,
    };
  }

  const hosted = [checks !== undefined && (checks ? '--checks' : '--no-checks'), host && '--host', ...abilities];
  const measured = request.target?.words ?? (base ? ['--base', base] : []);
  const judged = spec ?? (noSpec && '--no-spec');
  const reviewed = ['review', judged, ...measured, brief && `--brief=${brief}`, plan.gate && '--deep'];
  const own = !plan.rounds
    ? ['fix', report, ...measured]
    : plan.record
      ? [...reviewed, plan.fixes && '--fix']
      : ['check', judged, ...measured];
  const again = type(...own, ...hosted);
  return {
    again,
    unattended: type(...own),
    retry: again,
    verify: type(...reviewed, ...hosted),
    fix: request.target ? again : type('fix', ...hosted),
  };
}
