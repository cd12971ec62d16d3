import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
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
