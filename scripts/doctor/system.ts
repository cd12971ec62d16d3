import { tmpdir } from 'node:os';
import { findSandbox } from '../evidence/sandbox.ts';
import { UsageError } from '../usage-error.ts';
import { childEnvironment } from '../workspace/environment.ts';
import { queryGit } from '../workspace/git.ts';
import { runProcess } from '../workspace/process.ts';
import { type Diagnosis, diagnoseBy } from './diagnosis.ts';

const OLDEST_NODE = '20.19';
/** The first whose `rev-parse` takes `--end-of-options`. */
const OLDEST_GIT = '2.30';
const SHELL_TIMEOUT_MS = 60_000;

export function diagnoseSystem(): Promise<Diagnosis[]> {
  return Promise.all([
    diagnoseBy('node', () => requireVersion('Node', process.versions.node, OLDEST_NODE)),
    diagnoseBy('git', async () => requireVersion('git', await queryGit(process.cwd(), ['--version']), OLDEST_GIT)),
    diagnoseBy('bash', startShell),
    diagnoseSandbox(),
  ]);
}

function requireVersion(program: string, printed: string, oldest: string): string {
  const version = /\d+(\.\d+)+/.exec(printed)?.[0] ?? '0';
  if (version.localeCompare(oldest, 'en', { numeric: true }) >= 0) return version;
  throw new UsageError(`${version} is too old. Install ${program} ${oldest} or later.`);
}

async function startShell(): Promise<string> {
  const { exitCode, spawnError, tail } = await runProcess({
    argv: ['bash', '-c', 'echo "$BASH_VERSION"'],
    cwd: tmpdir(),
    env: childEnvironment(tmpdir()),
    timeoutMs: SHELL_TIMEOUT_MS,
  });
  if (exitCode === 0) return tail.trim();
  throw new UsageError(`Checks run in bash, which does not start (${spawnError ?? tail.trim()}). Put it on PATH.`);
}

async function diagnoseSandbox(): Promise<Diagnosis> {
  const sandbox = await findSandbox();
  if (sandbox) return { name: 'sandbox', status: 'ok', detail: sandbox };
  return {
    name: 'sandbox',
    status: 'warn',
    detail: 'None can start here, so Veriloop cannot confine the commands that a model writes.',
    remedy: 'On Linux, install bubblewrap and allow user namespaces. Inside a sandbox, try again outside it.',
  };
}
