import { runInSeries } from '../../evidence/check-runs.ts';
import { findWord } from '../../evidence/find-word.ts';
import { guardChange } from '../../evidence/guard.ts';
import { replayProbes } from '../../evidence/probes.ts';
import { findReplacedDependencies } from '../../evidence/replaced-dependencies.ts';
import { rerunCommands } from '../../evidence/rerun.ts';
import { isSandboxRefusal } from '../../evidence/sandbox.ts';
import { openScratch } from '../../evidence/scratch-checkout.ts';
import { explainRed } from '../../evidence/setup-problem.ts';
import { listWrites } from '../../workspace/checkout-files.ts';
import { type Context, findProbes, type Performers, scratchOf } from '../context.ts';
import { assignScope } from '../owners/user-edits.ts';
import { withSources } from './excerpts.ts';

const MAX_TRACED_TESTS = 20;

type ScratchStep = 'openScratch' | 'check' | 'writes' | 'explain' | 'newTests' | 'guard' | 'rerun' | 'probe';

/** The steps that run commands in the controller's own scratch checkout. */
export const SCRATCH_PERFORMERS: Pick<Performers, ScratchStep> = {
  openScratch: (target, context) => openScratch(scratchOf(context, target)).then(() => null),
  async check({ target, command, isFirst, on }, context) {
    const scratch = scratchOf(context, on === 'base' ? { ...target, candidate: target.base } : target);
    const { ran } = await runInSeries(scratch, command, isFirst);
    const wasRefused = scratch.confined && ran.exitCode !== 0 && isSandboxRefusal(ran.output);
    const replacedIn = on === 'base' && ran.failures && (await findReplacedDependencies(scratchOf(context, target)));
    return { ...ran, on, wasRefused, ...(replacedIn && { replacedIn }) };
  },
  writes: (target, context) => listWrites(context.repository, scratchOf(context, target).cwd, target.candidate),
  explain: ({ target, ran, created }, context) => explainRed(scratchOf(context, target), ran, created),
  async newTests({ target, names }, { repository }) {
    const written: string[] = [];
    for (const name of names.slice(0, MAX_TRACED_TESTS)) {
      // The source spells a test's own title, without its file, its suite or its parameters.
      const title =
        name
          .split(/ > |::/)
          .at(-1)
          ?.replace(/\[.*\]$/, '') || name;
      const [before, after] = await Promise.all([
        findWord(repository, target.base, title),
        findWord(repository, target.candidate, title),
      ]);
      if (after.length > before.length) written.push(name);
    }
    return written;
  },
  async guard({ target, criteria, green }, context) {
    const scratch = scratchOf(context, target);
    const guarding = () => guardChange({ ...scratch, contract: { ...scratch.contract, criteria } }, green);
    return assignScope(await inTurn(context, guarding), target, context);
  },
  rerun({ target, tree, commands }, context) {
    const located = commands.map(({ command, files }) => ({ command, files: files && findProbes(context, files) }));
    return inTurn(context, () => rerunCommands(scratchOf(context, target), tree, located));
  },
  async probe({ target, probes, files }, context) {
    const folder = files && findProbes(context, files);
    const kept = folder ? withSources(probes, folder) : probes;
    return inTurn(context, () => replayProbes(scratchOf(context, target), kept, folder));
  },
};

let lastInLine: Promise<unknown> = Promise.resolve();

/** The guards, a review's commands and the gate's probes may be ready at once, and there is one checkout for them all. */
function inTurn<Result>({ signal }: Context, act: () => Promise<Result>): Promise<Result> {
  const turn = lastInLine.then(() => {
    signal.throwIfAborted();
    return act();
  });
  lastInLine = turn.catch(() => {});
  return turn;
}
