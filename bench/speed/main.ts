// Times the installed package, with scripted agents. Arguments pick groups: `npm run bench -- loops scaling`.
// With `--released`, the last release is timed in its place.
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { commands } from './commands.ts';
import { largeRepository } from './large-repository.ts';
import { loops } from './loops.ts';
import { scaling } from './scaling.ts';
import { startUp } from './start-up.ts';
import { formatRow, HEADER } from './table.ts';
import { waiting } from './waiting.ts';
import { installPackage, releasedSource, TEMP } from './workbench.ts';

const GROUPS = { waiting, startUp, loops, largeRepository, scaling, commands };
const { values, positionals: wanted } = parseArgs({
  options: { released: { type: 'boolean' } },
  allowPositionals: true,
});

try {
  const unknown = wanted.find((name) => !(name in GROUPS));
  if (unknown) throw new Error(`Unknown group ${unknown}. The groups are ${Object.keys(GROUPS).join(', ')}.`);
  installPackage(values.released ? releasedSource() : undefined);
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n\n${HEADER}`);
  for (const [name, group] of Object.entries(GROUPS)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    for (const row of group()) console.log(formatRow(row));
  }
} finally {
  rmSync(TEMP, { recursive: true, force: true });
}
