import { writeFile } from 'node:fs/promises';
import { deriveTypes, TYPES_FILE } from './derive-types.ts';

await writeFile(TYPES_FILE, await deriveTypes());
