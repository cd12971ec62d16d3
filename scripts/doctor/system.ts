import { tmpdir } from 'node:os';
import { SANDBOX_REMEDY } from '../agents/sandbox-failure.ts';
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
    diagnoseShell(),
    diagnoseSandbox(),
  ]);
}

function requireVersion(program: string, printed: string, oldest: string): string {
  const version = /\d+(\.\d+)+/.exec(printed)?.[0] ?? '0';
  if (version.localeCompare(oldest, 'en', { numeric: true }) >= 0) return version;
  throw new UsageError(`${version} is too old. Install ${program} ${oldest} or later.`);
}

async function diagnoseShell(): Promise<Diagnosis> {
  const name = 'bash';
  const { exitCode, spawnError, tail } = await runProcess({
    argv: ['bash', '-ec', 'echo "$BASH_VERSION"; [[ a = b ]]; :'],
    cwd: tmpdir(),
    env: childEnvironment(tmpdir()),
    timeoutMs: SHELL_TIMEOUT_MS,
  });
  const version = /^\d+\.\d+\S*/m.exec(tail)?.[0];
  if (!version) {
    const detail = `Checks run in bash, which does not start (${spawnError ?? tail.trim()}).`;
    return { name, status: 'fail', detail, remedy: 'Put it on PATH.' };
  }
  if (exitCode !== 0) return { name, status: 'ok', detail: version };
  const detail = `${version} goes on after a failed [[ ]] or (( )), so a script of yours may pass when it should fail.`;
  return { name, status: 'warn', detail, remedy: 'Put bash 4.1 or later on PATH. On macOS: brew install bash' };
}

async function diagnoseSandbox(): Promise<Diagnosis> {
  const sandbox = await findSandbox();
  if (sandbox) return { name: 'sandbox', status: 'ok', detail: sandbox };
  return {
    name: 'sandbox',
    status: 'warn',
    detail: 'None can start here, so Veriloop cannot confine the commands that a model writes.',
    remedy: SANDBOX_REMEDY,
  };
}
