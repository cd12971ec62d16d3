import { writeFile } from 'node:fs/promises';
import { CONFIG_SCHEMA_FILE, deriveConfigSchema } from './derive-agent-names.ts';
import { deriveTypes, TYPES_FILE } from './derive-types.ts';

await writeFile(CONFIG_SCHEMA_FILE, deriveConfigSchema());
await writeFile(TYPES_FILE, await deriveTypes());
