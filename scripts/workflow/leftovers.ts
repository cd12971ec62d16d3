import type { CommandRun } from './facts.ts';
import { type Flow, perform } from './flow.ts';
import type { Run } from './run.ts';
import type { Fingerprints } from './steps.ts';

/**
 * Sets aside the files that these runs of the checks created. Gives every other path that now differs from `tree`,
 * since that has to be frozen and reviewed.
 */
export function* noteSideEffects(run: Run, tree: string, runs: CommandRun[]): Flow<string[]> {
  const takenOver = yield* writtenByWorkers(run);
  for (const path of takenOver) run.leftovers.delete(path);
  const windows = runs.flatMap(({ during }) => (during ? [during] : []));
  const { changes, createdMeanwhile = [] } = yield* perform('snapshot', {
    exclude: [...run.leftovers],
    against: tree,
    windows,
  });
  for (const path of createdMeanwhile.filter((each) => !takenOver.includes(each))) run.leftovers.add(path);
  return changes.map(({ path }) => path).filter((path) => !run.leftovers.has(path));
}

/** A worker's own run of the checks rewrites their leftovers too, so an edit to one is only a suspicion at first. */
export function* watchLeftovers<Result>(run: Run, work: Flow<Result>): Flow<Result> {
  const before = yield* digestsOf([...run.leftovers]);
  const result = yield* work;
  for (const [path, digest] of Object.entries(yield* digestsOf([...run.leftovers]))) {
    if (digest !== before[path]) run.rewritten.set(path, digest);
  }
  return result;
}

/** What a worker rewrote, and the checks then left as it was, is that worker's. */
function* writtenByWorkers(run: Run): Flow<string[]> {
  const now = yield* digestsOf([...run.rewritten.keys()]);
  const kept = [...run.rewritten].filter(([path, digest]) => now[path] === digest).map(([path]) => path);
  run.rewritten.clear();
  return kept;
}

function* digestsOf(paths: string[]): Flow<Fingerprints> {
  return paths.length > 0 ? yield* perform('fingerprint', paths) : {};
}
