import type { Problem } from '../problems.ts';
import type { WorkerResult } from '../types.ts';

export function* workerProblems(result: WorkerResult): Iterable<Problem> {
  if (result.status === 'completed') yield* completionProblems(result);
  else if (result.blocker === null)
    yield { path: '$.blocker', message: `is required when status is "${result.status}"` };
  yield* checkProblems(result);
  yield* artifactCitationProblems(result);
}

function* completionProblems({ termination, blocker, tool_failures, checks }: WorkerResult): Iterable<Problem> {
  const when = 'when status is "completed"';
  if (termination !== 'completed') yield { path: '$.termination', message: `must be "completed" ${when}` };
  if (blocker !== null) yield { path: '$.blocker', message: `must be null ${when}` };
  if (tool_failures.length > 0) yield { path: '$.tool_failures', message: `must be empty ${when}` };
  for (const [index, { result }] of checks.entries()) {
    if (result !== 'pass')
      yield { path: `$.checks[${index}].result`, message: `must be "pass" ${when}, got "${result}"` };
  }
}

function* checkProblems({ checks }: WorkerResult): Iterable<Problem> {
  for (const [index, { kind, result, exit_code, expected_exit_code = 0 }] of checks.entries()) {
    const path = `$.checks[${index}].exit_code`;
    if (kind === 'assertion' && exit_code !== null) yield { path, message: 'must be null for an assertion' };
    if (kind === 'command' && result === 'pass' && exit_code !== expected_exit_code) {
      yield { path, message: `must be ${expected_exit_code} for a command that passed, got ${exit_code}` };
    }
  }
}

function* artifactCitationProblems(result: WorkerResult): Iterable<Problem> {
  const declared = result.artifacts.map(({ path }) => path);
  const cited = citationsOf(result).flatMap(({ artifact_path }) => artifact_path ?? []);
  for (const [index, path] of declared.entries()) {
    const at = `$.artifacts[${index}].path`;
    if (declared.indexOf(path) !== index) yield { path: at, message: 'must not repeat an earlier artifact' };
    if (!cited.includes(path)) yield { path: at, message: 'must be cited by an artifact_path' };
  }
  for (const path of cited) {
    if (!declared.includes(path))
      yield { path: '$.artifacts', message: `must declare the cited ${JSON.stringify(path)}` };
  }
}

/** The parts of a result that may cite an artifact. */
export function citationsOf({ checks, tool_failures, blocker }: WorkerResult): { artifact_path?: string | null }[] {
  return [...checks, ...tool_failures, ...(blocker ? [blocker] : [])];
}
