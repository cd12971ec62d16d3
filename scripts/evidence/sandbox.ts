import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { SEARCH_PATHS } from '../workspace/environment.ts';
import { preparePrivateCaches } from '../workspace/private-caches.ts';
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
  '.gemini',
];
/** Variables that say where a toolchain or its downloads are, such as JAVA_HOME and GOMODCACHE. */
const TOOL_FOLDER = /(?:HOME|ROOT|PATH|PREFIX|CACHE|(?:CACHE|INSTALL|STORE|DATA)_DIR)$/i;
/** Without these, tools wait for a registry although they have what they need. */
const OFFLINE = {
  npm_config_offline: 'true',
  pnpm_config_verify_deps_before_run: 'false',
  CARGO_NET_OFFLINE: 'true',
  UV_OFFLINE: '1',
  GOPROXY: 'off',
};
/** Errors of a loopback address are left out, since the sandbox allows those. */
const REFUSALS = [
  /^(?:bwrap|sandbox-exec): /m,
  /Read-only file system|\bEROFS\b|ReadOnlyFileSystem/i,
  /Network is unreachable|\bENETUNREACH\b|\bEAI_AGAIN\b|getaddrinfo ENOTFOUND|UnknownHostException|Could(?: not|n't) resolve host/i,
  /Temporary failure in name resolution|nodename nor servname provided|dial tcp: lookup /,
  /\bin offline mode and the artifact|Failed to create parent directories for tracking file/,
  /\bENOTCACHED\b|ERR_PNPM_NO_OFFLINE|disabled by GOPROXY=off|--offline was specified|you're using offline mode|network (?:was|connectivity is) disabled/i,
];
/** Seatbelt has one error for all that it denies. On Linux the same words have other causes. */
const SEATBELT_REFUSAL = /Operation not permitted|\bEPERM\b/i;
/** `mktemp` and Java ignore TMPDIR for the user's folder in /var/folders, where Veriloop keeps files of its own too. */
const SEATBELT = `(version 1) (allow default) (deny file-write*) (deny network*)
(allow network-bind network-inbound (local ip "localhost:*")) (allow network-outbound (remote ip "localhost:*"))
(allow file-write* (subpath "/dev") (subpath "/private/tmp") (regex #"^/private/var/folders/[^/]+/[^/]+/[TC]/"))
(deny file-write* (regex #"^/private/(tmp|var/folders/[^/]+/[^/]+/T)/veriloop"))`;

/** A `[[ ]]` or `(( ))` that only `-e` would act on, since another command follows. macOS's bash 3.2 goes on past it. */
const NEEDS_NEW_BASH =
  /(?:\s\]\]|(?:^|[;&|{\n]|\b(?:do|then|else))\s*\(\(.*\)\))[ \t]*(?:#.*)?[;\n](?!\s*(?:then\b|do\b|$))/;
const REFUSE_OLD_BASH =
  '(set -e; [[ a = b ]]; :) & wait $! && { echo "bash $BASH_VERSION ignores a failed [[ ]] or (( )) that is not last. Join the commands with &&, or put bash 4.1 or later on PATH." >&2; exit 126; }';

let seatbeltTemp: string | undefined;

/** How any check or probe is handed to the shell. A command that an old bash would wrongly pass exits 126 there. */
export function shellArguments(command: string): string[] {
  return ['bash', '-eo', 'pipefail', '-c', NEEDS_NEW_BASH.test(command) ? `${REFUSE_OLD_BASH}; ${command}` : command];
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
  const caches = preparePrivateCaches(cwd);
  const writable = [cwd, caches.dir].map((path) => realpathSync(path));
  const confined = { ...env, ...caches.env, ...OFFLINE, MAVEN_ARGS: `${env.MAVEN_ARGS ?? ''} --offline` };
  if (sandbox === 'sandbox-exec') return seatbelt(writable, confined);
  return { env: { ...confined, TMPDIR: '/tmp' }, wrapper: bubblewrap(writable, env) };
}

/** Whether a confined command's output shows that the sandbox stopped it: a write, the network, or its own start. */
export function isSandboxRefusal(output: string): boolean {
  return (
    REFUSALS.some((pattern) => pattern.test(output)) || (process.platform === 'darwin' && SEATBELT_REFUSAL.test(output))
  );
}

function bubblewrap(writable: string[], env: NodeJS.ProcessEnv): string[] {
  const searched = Object.keys(env)
    .filter((name) => SEARCH_PATHS.includes(name) || TOOL_FOLDER.test(name))
    .flatMap((name) => env[name]?.split(delimiter) ?? []);
  const toolchains = new Set(searched.flatMap((path) => /^\/(?:tmp|run(?!\/user))\/[^/]+/.exec(path)?.[0] ?? []));
  return [
    ...BUBBLEWRAP,
    ...PRIVATE_FOLDERS.filter(isFolder).flatMap((path) => ['--tmpfs', path]),
    ...[...toolchains].flatMap((path) => ['--ro-bind-try', path, path]),
    ...findCredentialStores().flatMap((path) =>
      isFolder(path) ? ['--tmpfs', path] : ['--dev-bind', '/dev/null', path],
    ),
    ...writable.flatMap((path) => ['--bind', path, path]),
  ];
}

function seatbelt(writable: string[], env: NodeJS.ProcessEnv): Confinement {
  // Sockets, which tsx needs, get a new folder: /tmp holds the SSH agent's, and the checkout's path is too long for one.
  seatbeltTemp ??= realpathSync(mkdtempSync('/tmp/veriloop-'));
  const below = (path: string) => `(subpath ${JSON.stringify(path)})`;
  const rules = [
    ...[...writable, seatbeltTemp].flatMap((path) => [
      `(allow file-write* ${below(path)})`,
      `(allow network-bind network-inbound (local unix-socket ${below(path)}))`,
      `(allow network-outbound (remote unix-socket ${below(path)}))`,
    ]),
    ...findCredentialStores().map((path) => `(deny file-read* ${below(path)})`),
  ];
  // Java would reach 127.0.0.1 through an IPv6 socket, which "localhost" does not match.
  const JAVA_TOOL_OPTIONS = `${env.JAVA_TOOL_OPTIONS ?? ''} -Djava.net.preferIPv4Stack=true`.trim();
  return {
    env: { ...env, TMPDIR: seatbeltTemp, JAVA_TOOL_OPTIONS },
    wrapper: ['sandbox-exec', '-p', [SEATBELT, ...rules].join('\n')],
  };
}

function findCredentialStores(): string[] {
  return CREDENTIAL_STORES.map((path) => join(homedir(), path))
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
