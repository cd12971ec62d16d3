import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { execa } from 'execa';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { confine, findSandbox, isSandboxRefusal, shellArguments } from '../../../scripts/evidence/sandbox.ts';
import { packPath } from '../../../scripts/pack.ts';
import { folderAt, temporaryFolder } from '../../workspace/project.ts';

const RUSTUP_HOME = process.env.RUSTUP_HOME ?? `${homedir()}/.rustup`;
const json = JSON.stringify;

afterEach(() => vi.unstubAllEnvs());

/** A user with an empty home, a checkout, and a package registry on loopback that serves a folder. */
async function createMachine() {
  const [home, registry] = [folderAt(temporaryFolder()), folderAt(temporaryFolder())];
  const checkout = folderAt(`${temporaryFolder()}/checkout`);
  const server = createServer(({ url }, response) =>
    readFile(registry.path(url.replace(/\/$/, '/index.html'))).then(
      (body) => response.setHeader('content-type', url.endsWith('/') ? 'text/html' : 'application/json').end(body),
      () => response.writeHead(404).end(),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stopRegistry = () => void server.close().closeAllConnections();
  onTestFinished(stopRegistry);
  for (const name of Object.keys(process.env).filter((name) => /^(npm_|XDG_|UV_|CARGO_HOME|GO)/i.test(name)))
    vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ HOME: home.root, RUSTUP_HOME, GOFLAGS: '-modcacherw' }))
    vi.stubEnv(name, value);
  const shell = (folder, command) => execa('bash', ['-ec', command], { cwd: folder.root });
  const listHome = async () => (await shell(home, 'find . -type f -exec cksum {} + | sort')).stdout;
  return {
    home,
    registry,
    checkout,
    shell,
    url: `http://127.0.0.1:${server.address().port}`,
    /** Runs a command in the sandbox, which has to pass and to leave the home as it was. */
    async confined(command) {
      stopRegistry();
      const before = await listHome();
      const { env, wrapper } = await confine(checkout.root, await findSandbox());
      expect(wrapper).not.toEqual([]);
      const [program, ...args] = [...wrapper, ...shellArguments(command)];
      const { stdout } = await execa(program, args, { cwd: checkout.root, env, extendEnv: false });
      expect(await listHome()).toBe(before);
      return stdout;
    },
  };
}

async function publishToNpm({ registry, shell, url }) {
  const manifest = { name: 'greet', version: '1.0.0', bin: { greet: 'index.js' } };
  registry.write({
    'package/package.json': json(manifest),
    'package/index.js': '#!/usr/bin/env node\nconsole.log("hello")',
  });
  await shell(registry, 'tar czf greet-1.0.0.tgz package');
  const digest = createHash('sha512').update(readFileSync(registry.path('greet-1.0.0.tgz')));
  const dist = { tarball: `${url}/greet-1.0.0.tgz`, integrity: `sha512-${digest.digest('base64')}` };
  registry.write({
    greet: json({ name: 'greet', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': { ...manifest, dist } } }),
  });
  for (const name of ['npm_config_registry', 'pnpm_config_registry', 'YARN_REGISTRY']) vi.stubEnv(name, url);
}

test.each([
  ['npm install --no-audit', 'npm ci --no-audit && npm test'],
  ['pnpm install', 'pnpm test'],
  ['yarn install', 'yarn test'],
  ['bun install', 'rm -r node_modules && bun install && bun run test'],
])('after `%s`, `%s` passes', async (install, command) => {
  const machine = await createMachine();
  await publishToNpm(machine);
  // Run by root, yarn looks outside the home.
  vi.stubEnv('YARN_CACHE_FOLDER', machine.home.path('.cache/yarn'));
  machine.home.write({ '.npmrc': 'fund=false' });
  machine.checkout.write({ 'package.json': json({ scripts: { test: 'greet' }, dependencies: { greet: '1.0.0' } }) });
  await machine.shell(machine.checkout, install);
  expect(await machine.confined(command)).toContain('hello');
});

test('a package that was never downloaded is a refusal', async () => {
  const machine = await createMachine();
  await publishToNpm(machine);
  machine.checkout.write({ 'package.json': '{}' });
  expect(await machine.confined('! npx --yes greet 2>&1')).toSatisfy(isSandboxRefusal);
});

test.each([
  ['the environment that was carried', 'true'],
  ["the user's cache", 'rm -r .venv'],
])('`uv run` passes with %s', async (_, afterwards) => {
  const { registry, checkout, shell, url, confined } = await createMachine();
  const wheel = 'greet-1.0-py3-none-any.whl';
  registry.write({
    'greet.py': 'print("hello")',
    'greet-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n',
    'greet-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    'greet-1.0.dist-info/RECORD': '',
    'greet/index.html': `<a href="/${wheel}">${wheel}</a>`,
  });
  await shell(registry, `python3 -m zipfile -c ${wheel} greet.py greet-1.0.dist-info`);
  checkout.write({
    'pyproject.toml': `project = { name = "app", version = "1", dependencies = ["greet"] }\ntool.uv.index = [{ url = "${url}", default = true }]`,
  });
  await shell(checkout, `uv sync --no-python-downloads; ${afterwards}`);
  expect(await confined('uv run python -m greet')).toBe('hello');
});

test('`cargo run` builds a crate that was downloaded', async () => {
  const { home, registry, checkout, shell, url, confined } = await createMachine();
  const manifest = (name) => `package = { name = "${name}", version = "1.0.0", edition = "2021" }\n`;
  registry.write({
    'greet-1.0.0/Cargo.toml': manifest('greet'),
    'greet-1.0.0/src/lib.rs': 'pub const WORD: &str = "hello";',
  });
  await shell(registry, 'tar czf greet.crate greet-1.0.0');
  const cksum = createHash('sha256')
    .update(readFileSync(registry.path('greet.crate')))
    .digest('hex');
  registry.write({
    'config.json': json({ dl: `${url}/{crate}.crate` }),
    'gr/ee/greet': json({ name: 'greet', vers: '1.0.0', deps: [], features: {}, cksum }),
  });
  home.write({ '.cargo/config.toml': `registries.own.index = "sparse+${url}/"` });
  checkout.write({
    'Cargo.toml': `${manifest('app')}dependencies.greet = { version = "1", registry = "own" }`,
    'src/main.rs': 'fn main() { println!("{}", greet::WORD) }',
  });
  await shell(checkout, 'cargo fetch; rm -r ~/.cargo/registry/src');
  expect(await confined('cargo run')).toBe('hello');
});

test('`go run` builds a module that was downloaded', async () => {
  const { registry, checkout, shell, url, confined } = await createMachine();
  const name = 'example.test/greet';
  registry.write({
    [`${name}@v1.0.0/greet.go`]: 'package greet\nconst Word = "hello"',
    [`${name}/@v/v1.0.0.mod`]: `module ${name}`,
    [`${name}/@v/v1.0.0.info`]: json({ Version: 'v1.0.0' }),
  });
  const zip = `import zipfile; zipfile.ZipFile("${name}/@v/v1.0.0.zip", "w").write("${name}@v1.0.0/greet.go")`;
  await shell(registry, `python3 -c '${zip}'`);
  checkout.write({
    'go.mod': `module app\ngo 1.21\nrequire ${name} v1.0.0`,
    'main.go': `package main\nimport "${name}"\nfunc main() { println(greet.Word) }`,
  });
  await shell(checkout, `go telemetry off; GOPROXY=${url} GOSUMDB=off go mod tidy`);
  expect(await confined('go run . 2>&1')).toBe('hello');
});

test('make, mktemp, tsx and a loopback server work', async () => {
  const { checkout, confined } = await createMachine();
  vi.stubEnv('PATH', `${packPath('node_modules/.bin')}:${process.env.PATH}`);
  checkout.write({
    Makefile: 'test:\n\t@rm "$$(mktemp)" && tsx serve.mts',
    'serve.mts': `import { createServer } from 'node:http';
      const server = createServer((_, response) => response.end('hello')).listen(0, '127.0.0.1', async () => {
        console.log(await (await fetch('http://127.0.0.1:' + server.address().port)).text());
        process.exit();
      });`,
  });
  expect(await confined('make test')).toBe('hello');
});
