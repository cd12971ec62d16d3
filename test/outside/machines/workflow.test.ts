import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packPath } from '../../../scripts/pack.ts';

test("actionlint passes this project's own workflow", async () => {
  const { all, exitCode } = await execa('actionlint', [packPath('.github/workflows/test.yml')], {
    all: true,
    reject: false,
  });
  expect({ all, exitCode }).toEqual({ all: '', exitCode: 0 });
});
