import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deriveTypes, TYPES_FILE } from '../../tools/derive-types.ts';

test('the types are those that `npm run types` derives from the schemas', async () => {
  expect(readFileSync(TYPES_FILE, 'utf8')).toBe(await deriveTypes());
});
