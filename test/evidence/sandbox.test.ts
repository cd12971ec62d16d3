import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { confine, findSandbox, isSandboxRefusal, shellArguments } from '../../scripts/evidence/sandbox.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';

const sandbox = await findSandbox();

afterEach(() => vi.unstubAllEnvs());

function createMachine(files) {
  const [home, state] = [folderAt(temporaryFolder()), folderAt(temporaryFolder())];
  home.write(files);
  state.write({ 'checkout/file': '' });
  vi.stubEnv('HOME', home.root);
  for (const name of ['XDG_CACHE_HOME', 'CARGO_HOME', 'npm_config_cache']) vi.stubEnv(name, undefined);
  const run = async (command) => {
    const cwd = state.path('checkout');
    const { env, wrapper } = await confine(cwd, sandbox);
    const [program, ...args] = [...wrapper, ...shellArguments(command)];
    return execa(program, args, { cwd, env, extendEnv: false, reject: false, all: true });
  };
  return { home, run };
}

describe.runIf(sandbox)('a confined command', () => {
  test("reads the user's caches and adds to its own, which last", async () => {
    const { home, run } = createMachine({ '.cache/browsers/one/program': 'old' });
    await run('echo new > "$XDG_CACHE_HOME/browsers/two"');
    expect((await run('cd "$XDG_CACHE_HOME/browsers"; cat one/program two')).all).toBe('oldnew');
    expect(readdirSync(home.path('.cache/browsers'))).toEqual(['one']);
  });

  test("is refused a write to the user's cache, by either path", async () => {
    const { home, run } = createMachine({ '.cache/browsers/one/program': 'old' });
    for (const folder of ['$XDG_CACHE_HOME', '$HOME/.cache']) {
      expect((await run(`echo new > "${folder}/browsers/one/program"`)).all).toSatisfy(isSandboxRefusal);
    }
    expect(home.read('.cache/browsers/one/program')).toBe('old');
  });

  test('cannot have the next links made outside its cache', async () => {
    const { home, run } = createMachine({ '.cargo/config.toml': '', 'elsewhere/file': '' });
    await run('rm -r "$CARGO_HOME"; ln -s ~/elsewhere "$CARGO_HOME"');
    await run('true');
    expect(readdirSync(home.path('elsewhere'))).toEqual(['file']);
  });

  test('reads no credential file', async () => {
    const { run } = createMachine({ '.npmrc': 'hidden', '.cargo/credentials.toml': 'hidden' });
    expect((await run('cat ~/.npmrc ~/.cargo/cred* "$CARGO_HOME"/cred*')).all).not.toContain('hidden');
  });
});

test.each([
  [true, 'bwrap: No permissions to create new namespace'],
  [true, "Error: EROFS: read-only file system, mkdir '/home/me/.config/tool'"],
  [true, 'Error: getaddrinfo EAI_AGAIN example.test'],
  [true, 'go: example.test/a@v1.0.0: module lookup disabled by GOPROXY=off'],
  [false, 'Error: connect ECONNREFUSED 127.0.0.1:5432'],
  [false, 'AssertionError: expected 1 to be 2'],
])('a refusal is %s for %j', (expected, output) => {
  expect(isSandboxRefusal(output)).toBe(expected);
});

// These matter under the bash 3.2 of macOS.
test.each([
  [false, '[[ a = b ]]; true'],
  [false, 'true && (( 0 ))\ntrue'],
  [false, 'for word in a b; do [[ $word = b ]]; done'],
  [true, '[[ a = a ]] && [[ b = b ]]\n'],
  [true, 'if [[ a = b ]]; then false; fi; echo $((1 + 1)); true'],
])('passing is %s for %j, in any bash', async (passes, command) => {
  const [program, ...args] = shellArguments(command);
  expect((await execa(program, args, { reject: false })).failed).toBe(!passes);
});

test('a sound command with several tests passes, or is told that the bash is too old', async () => {
  const [program, ...args] = shellArguments('[[ a = a ]]; echo ran');
  const isOld = /version 3\./.test((await execa(program, ['--version'])).stdout);
  expect(await execa(program, args, { reject: false, all: true })).toMatchObject(
    isOld ? { exitCode: 126, all: expect.stringContaining('bash 4.1 or later') } : { exitCode: 0, all: 'ran' },
  );
});
