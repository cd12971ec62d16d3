import { execFile } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { controlPath } from '../workspace/checkout-state.ts';
import { SEARCH_PATHS } from '../workspace/environment.ts';
import { probeEnvironment } from './credentials.ts';
import type { Confinement } from './run-check.ts';

export type Sandbox = 'bubblewrap' | 'sandbox-exec';

const START_TIMEOUT_MS = 30_000;
const BUBBLEWRAP = 'bwrap --unshare-all --die-with-parent --cap-drop ALL --ro-bind / / --dev /dev --proc /proc'.split(
  ' ',
);
/** Replaced by empty ones: a read-only mount does not keep a command from the sockets in them. */
const PRIVATE_FOLDERS = ['/tmp', '/run'];
const CREDENTIAL_STORES = [
  ...['.ssh', '.gnupg', '.aws', '.azure', '.kube', '.config/gh', '.config/gcloud', '.docker/config.json'],
  ...['.netrc', '.npmrc', '.pypirc', '.git-credentials', '.cargo/credentials.toml'],
  ...['.codex/auth.json', '.claude/.credentials.json', '.claude.json', '.local/share/opencode/auth.json'],
];
const SEATBELT = `(version 1) (allow default) (deny file-write*) (deny network*)
(allow network-bind network-inbound (local ip "localhost:*")) (allow network-outbound (remote ip "localhost:*"))
(allow file-write* (subpath "/dev") (subpath "/private/tmp"))`;

/** How any check or probe is handed to the shell. */
export function shellArguments(command: string): string[] {
  return ['bash', '-eo', 'pipefail', '-c', command];
}

/** The sandbox that can start here. One may be installed and still be refused, as in many containers. */
export async function findSandbox(): Promise<Sandbox | null> {
  const isMac = process.platform === 'darwin';
  const [program = '', ...args] = isMac ? ['sandbox-exec', '-p', SEATBELT] : BUBBLEWRAP;
  return promisify(execFile)(program, [...args, 'true'], { timeout: START_TIMEOUT_MS }).then(
    () => (isMac ? 'sandbox-exec' : 'bubblewrap'),
    () => null,
  );
}

export async function describeSandbox(): Promise<string> {
  const sandbox = await findSandbox();
  return sandbox
    ? `Commands that a model wrote run without credentials, under ${sandbox}.`
    : 'Commands that a model wrote run without credentials, but with no sandbox: neither bubblewrap nor sandbox-exec can start here.';
}

/** How to run a model's command in a checkout: no credentials and, in a sandbox, no writes outside and no network but loopback. */
export async function confine(cwd: string, sandbox: Sandbox | null): Promise<Confinement> {
  const env = probeEnvironment(cwd);
  if (sandbox === null) return { env, wrapper: [] };
  // Go cannot build without a cache that it may write to.
  const cache = controlPath(cwd, 'sandbox-cache');
  await mkdir(cache, { recursive: true });
  const writable = [cwd, cache].map((path) => realpathSync(path));
  const wrapper = sandbox === 'bubblewrap' ? bubblewrap(writable, env) : seatbelt(writable);
  return { env: { ...env, TMPDIR: '/tmp', GOCACHE: cache }, wrapper };
}

function bubblewrap(writable: string[], env: NodeJS.ProcessEnv): string[] {
  const searched = SEARCH_PATHS.flatMap((name) => env[name]?.split(delimiter) ?? []);
  const toolchains = new Set(searched.flatMap((path) => /^\/(?:tmp|run(?!\/user))\/[^/]+/.exec(path)?.[0] ?? []));
  return [
    ...BUBBLEWRAP,
    ...PRIVATE_FOLDERS.filter(isFolder).flatMap((path) => ['--tmpfs', path]),
    ...[...toolchains].flatMap((path) => ['--ro-bind-try', path, path]),
    ...findCredentialStores().flatMap((path) =>
      isFolder(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path],
    ),
    ...writable.flatMap((path) => ['--bind', path, path]),
  ];
}

function seatbelt(writable: string[]): string[] {
  const rule = (action: string) => (path: string) => `(${action} (subpath ${JSON.stringify(path)}))`;
  const rules = [...writable.map(rule('allow file-write*')), ...findCredentialStores().map(rule('deny file-read*'))];
  return ['sandbox-exec', '-p', [SEATBELT, ...rules].join('\n')];
}

function findCredentialStores(): string[] {
  return CREDENTIAL_STORES.map((path) => join(homedir(), path))
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
