import type { Finding } from '../schema/types.ts';
import type { FixerAssignment, Rework } from './assignment.ts';
import { type Ending, refutedClaim } from './endings.ts';
import { type Flow, perform } from './flow.ts';
import { freeze, targetOf } from './freeze.ts';
import type { Run } from './run.ts';
import { work } from './work.ts';

/** As many as a worker result has room to report on. */
const FINDINGS_PER_FIXER = 32;

export const STILL_RED = 'still-red';

/** Hands the Failed findings to fixers, then reruns the commands that showed them. */
export function* fix(run: Run, failed: Finding[], rework?: Rework): Flow<Ending | null> {
  if (run.iterations.at(-1)?.verdict === 'void') return null;
  for (let from = 0; from < failed.length; from += FINDINGS_PER_FIXER) {
    const label = `fix ${run.workers.filter(({ role }) => role === 'fixer').length + 1}`;
    const assignment = { ...assign(run, failed.slice(from, from + FINDINGS_PER_FIXER)), rework };
    const stopped = yield* work(run, assignment, label);
    if (stopped) return stopped;
  }
  return yield* confirmFixes(run, failed);
}

function assign(run: Run, failed: Finding[]): FixerAssignment {
  const titles = new Set<string>();
  const findings = failed.map((finding) => {
    let { title } = finding;
    for (let copy = 2; titles.has(title); copy++) title = `${finding.title} (${copy})`;
    titles.add(title);
    return { ...finding, title };
  });
  return {
    role: 'fixer',
    findings,
    checks: findings.map(({ title, source, repro }) => ({
      criterion: title,
      // A reviewer cannot run its repro, which may be broken, so only a command that the controller saw red is required.
      check: source === 'review' || source === 'report' ? null : (repro ?? null),
      exit: (source === 'check' && run.start.contract.criteria.find(({ id }) => id === title)?.expect.exit) || 0,
    })),
    probes: failed.flatMap(({ slug }) => run.probeFiles.get(slug) ?? []),
    hint: run.start.hint,
  };
}

/** A command that was never green may itself be at fault, and a fixer must not bend the code to it. */
function* confirmFixes(run: Run, failed: Finding[]): Flow<Ending | null> {
  const shown = failed.filter(({ reproduction }) => reproduction?.candidate === 'fail');
  if (shown.length === 0) return null;
  const frozen = yield* freeze(run);
  const commands = shown.map(({ slug, repro = '' }) => ({
    command: repro,
    files: run.probeFiles.get(slug)?.folder ?? null,
  }));
  const replays = yield* perform('rerun', { target: targetOf(run, frozen), tree: frozen.tree, commands });

  for (const [index, finding] of shown.entries()) {
    const { slug } = finding;
    run.matters = run.matters.filter((matter) => matter.slug !== slug);
    if (replays[index]?.result !== 'fail') continue;
    if (finding.reproduction?.base === 'pass') return refutedClaim(run, finding.title);
    run.matters.push({
      slug,
      guard: STILL_RED,
      title: `Still red after its fix: ${finding.title}`,
      file: finding.file,
      evidence: `This command was never seen green, so either it or the fix is wrong.\n$ ${finding.repro}\n${replays[index].evidence}`,
      diff: '',
      decision: 'open',
    });
  }
  return null;
}
