import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { packPath } from '../pack.ts';
import { CONFIG_FILE } from '../record-paths.ts';
import { confirmSpec } from '../spec/confirm.ts';
import { formatDocument } from '../store/documents.ts';
import { writeRecord } from '../store/records.ts';
import { childEnvironment } from '../workspace/environment.ts';

/** The demo's repository before the run. */
const PROJECT: Record<string, string> = {
  'fuel.mjs': 'export function totals(fills) {\n  throw new Error("not implemented");\n}\n',
  'fuel.test.mjs': `import assert from "node:assert/strict";
import test from "node:test";
import { totals } from "./fuel.mjs";

test("adds up the fills of each vehicle", () => {
  const fills = [["van", 30], ["car", 12], ["van", 25]];
  assert.deepEqual(totals(fills), { van: 55, car: 12 });
});
`,
  'IA.md': `# Fuel totals

## Goal
\`totals(fills)\` returns the litres that each vehicle was filled with.

## Acceptance criteria
- AC-1: The fills of one vehicle are added up.
  Check: \`node --test fuel.test.mjs\`

## Scope bounds
Only \`fuel.mjs\` changes.
`,
};

/** A temporary repository with a confirmed specification, whose agent is the scripted one. */
export async function makeDemoRepository(): Promise<string> {
  const root = await realpath(await mkdtemp(join(tmpdir(), 'veriloop-demo-')));
  const config = formatDocument({ agent: { command: [process.execPath, packPath('scripts/demo-agent.js')] } });
  for (const [path, content] of Object.entries({ ...PROJECT, [CONFIG_FILE]: config }))
    await writeRecord(root, path, content);
  await confirmSpec(root, 'IA.md');

  const env = { ...childEnvironment(root), GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const git = execa({ cwd: root, env, extendEnv: false });
  await git`git init --quiet --initial-branch=main`;
  await git`git add --all`;
  await git`git -c user.name=demo -c user.email=demo@example.invalid commit --quiet --message=Start`;
  return root;
}
