// Times the installed package, with scripted agents. Arguments pick groups: `npm run bench -- loops scaling`.
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { commands } from './commands.ts';
import { largeRepository } from './large-repository.ts';
import { loops } from './loops.ts';
import { scaling } from './scaling.ts';
import { startUp } from './start-up.ts';
import { formatRow, HEADER } from './table.ts';
import { waiting } from './waiting.ts';
import { installPackage, TEMP } from './workbench.ts';

const GROUPS = { waiting, startUp, loops, largeRepository, scaling, commands };
const wanted = process.argv.slice(2);

try {
  const unknown = wanted.find((name) => !(name in GROUPS));
  if (unknown) throw new Error(`Unknown group ${unknown}. The groups are ${Object.keys(GROUPS).join(', ')}.`);
  installPackage();
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n\n${HEADER}`);
  for (const [name, group] of Object.entries(GROUPS)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    for (const row of group()) console.log(formatRow(row));
  }
} finally {
  rmSync(TEMP, { recursive: true, force: true });
}
