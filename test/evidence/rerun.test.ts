import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outcomeOfCommand } from '../../scripts/evidence/command-outcome.ts';
import { runCheck } from '../../scripts/evidence/run-check.ts';
import { createLoop, finding, finds, RIGHT } from '../fixtures/loop.ts';
import { temporaryFolder } from '../workspace/project.ts';

test("with no sandbox, a repro is run only where a check of the user's already runs the change's code", async () => {
  const refusing = temporaryFolder();
  writeFileSync(join(refusing, 'bwrap'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const reproduce = async (options) => {
    const loop = await createLoop({
      ...options,
      reviewer: finds(finding('Overflow', 'major', { repro: 'touch "$OUT/ran"; false' })),
    });
    loop.write(RIGHT);
    const { json } = await loop.cli(['review', '--json'], { env: { PATH: `${refusing}:${process.env.PATH}` } });
    const { reproduction, failed } = json.findings.find(({ title }) => title === 'Overflow');
    return [reproduction.candidate, failed, !existsSync(join(loop.out, 'ran'))];
  };
  expect(await reproduce({ ia: null })).toEqual(['blocked', true, true]);
  expect(await reproduce({})).toEqual(['fail', true, false]);
});

test.each([
  [`node -e 'JSON.parse("x\\n{")'`, 'fail'],
  [`node -e 'new RegExp("(")'`, 'fail'],
  [`node -e 'throw new SyntaxError("bad range")'`, 'fail'],
  [`python3 -c 'import ast; ast.literal_eval("1 +")'`, 'fail'],
  [`python3 -c 'raise SyntaxError("bad marker")'`, 'fail'],
  [`node -e 'a b'`, 'blocked'],
  [`echo 'JSON JSON' > own.mjs; node own.mjs`, 'blocked'],
  [`python3 -c '1 +'`, 'blocked'],
  [`echo '1 +' > own.py; python3 -c 'import own'`, 'blocked'],
])('the SyntaxError of `%s` counts as %s', async (command, outcome) => {
  const cwd = temporaryFolder();
  const ran = await runCheck(command, { cwd, config: {}, signal: new AbortController().signal });
  expect(outcomeOfCommand(ran, cwd, { present: [], absent: [] })).toBe(outcome);
});
