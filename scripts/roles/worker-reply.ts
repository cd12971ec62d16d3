import { redactProse } from '../evidence/redact.ts';
import type { Problem } from '../schema/problems.ts';
import type { WorkerResult } from '../schema/types.ts';
import { findProblems } from '../schema/validate.ts';
import { artifactProblems } from '../store/artifacts.ts';
import type { RequiredCheck, WorkerAssignment } from '../workflow/assignment.ts';
import { parseJson, refuseProblems, relativeToCheckout, withShape } from './reply.ts';
import { type BriefContext, InvalidReply } from './role.ts';

const MAX_WORKER_REPLY_BYTES = 16 * 1024;

export async function acceptWorkerReply(
  reply: string,
  { checks }: WorkerAssignment,
  context: BriefContext,
): Promise<WorkerResult> {
  const value = parseJson(reply);
  try {
    const bytes = Buffer.byteLength(reply.trim());
    if (bytes > MAX_WORKER_REPLY_BYTES)
      throw new InvalidReply(`The reply has ${bytes} bytes; the limit is ${MAX_WORKER_REPLY_BYTES}.`);
    const result = withExpectations(withShape('worker-result', value), checks);
    refuseProblems([...findProblems('worker-result', result), ...coverageProblems(result, checks)]);
    refuseProblems(await artifactProblems(result, context.files.staging));
    return redactProse({
      ...result,
      changed_files: result.changed_files.map((path) => relativeToCheckout(path, context.cwd)),
    });
  } catch (error) {
    if (error instanceof InvalidReply) error.admitsTrouble = admitsTrouble(value);
    throw error;
  }
}

/** The specification, never the worker, says which exit code is right. */
function withExpectations(result: WorkerResult, required: RequiredCheck[]): WorkerResult {
  const checks = result.checks.map(({ expected_exit_code: _, ...check }) => {
    const { exit = 0, knownFailures } = required.find(({ criterion }) => criterion === check.criterion) ?? {};
    // Only the controller can tell whether the known failures were all that made it red.
    const isExpected = knownFailures?.length ? check.result === 'pass' : check.exit_code === exit;
    return isExpected && check.exit_code ? { ...check, expected_exit_code: check.exit_code } : check;
  });
  return { ...result, checks };
}

function* coverageProblems({ status, checks }: WorkerResult, required: RequiredCheck[]): Iterable<Problem> {
  if (status !== 'completed') return;
  for (const { criterion, check } of required) {
    const reported = checks.filter((each) => each.criterion === criterion);
    if (reported.length === 0) {
      yield { path: '$.checks', message: `must have a check whose criterion is exactly ${JSON.stringify(criterion)}` };
    } else if (check !== null && !reported.some(({ kind }) => kind === 'command')) {
      yield { path: '$.checks', message: `must report ${JSON.stringify(criterion)} as a command, not as an assertion` };
    }
  }
}

function admitsTrouble(value: unknown): boolean {
  const { status, checks, tool_failures } = Object(value) as Partial<WorkerResult>;
  const red = Array.isArray(checks) && checks.some((check) => check?.result === 'fail' || check?.result === 'blocked');
  return (
    status === 'blocked' || status === 'failed' || red || (Array.isArray(tool_failures) && tool_failures.length > 0)
  );
}
