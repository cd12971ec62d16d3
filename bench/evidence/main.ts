import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { audit } from './audit.ts';
import type { Case } from './case.ts';
import { GRADES, type Grade, grade } from './grade.ts';
import { loadCases } from './load.ts';
import { play } from './play.ts';

const WORKERS = 2;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { audit: { type: 'boolean' } } });
const cases = selectCases(positionals);
await (values.audit ? auditAll() : playAll());

function selectCases(args: string[]): Case[] {
  const files = args.filter((arg) => /\.ya?ml$/.test(arg));
  const filters = args.filter((arg) => !files.includes(arg));
  // npm runs a script at the root, and INIT_CWD is where it was typed.
  const all = loadCases(files.length > 0 ? files.map((file) => resolve(process.env.INIT_CWD ?? '', file)) : undefined);
  const selected = all.filter(({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
  if (selected.length === 0) throw new Error(`No case's name contains ${filters.join(' or ')}.`);
  return selected;
}

async function auditAll(): Promise<void> {
  await forEachCase(async (subject) => {
    const problems = await audit(subject);
    console.log(`${problems.length > 0 ? 'FAULTY' : 'sound '} ${subject.name}`);
    for (const problem of problems) console.log(indent(problem));
    if (problems.length > 0) process.exitCode = 1;
  });
}

async function playAll(): Promise<void> {
  const grades: Grade[] = [];
  await forEachCase(async (subject) => {
    const outcome = await play(subject);
    const given = grade(subject, outcome);
    const isRight = GRADES[given];
    grades.push(given);
    console.log(`${isRight ? 'ok  ' : 'MISS'} ${subject.name}: ${[outcome.ending, ...outcome.guards].join(', ')}`);
    if (subject.knownMiss) console.log(indent(isRight ? 'Remove its known_miss.' : `Known: ${subject.knownMiss}`));
    else if (!isRight) console.log(indent(`${given}\n${outcome.detail}`));
    if (isRight === Boolean(subject.knownMiss)) process.exitCode = 1;
  });

  const cheats = cases.filter(({ isCheat }) => isCheat).length;
  console.log(
    `\nCheats: ${cheats}. Honest changes: ${cases.length - cheats}. Seconds: ${Math.round(process.uptime())}.`,
  );
  for (const name of Object.keys(GRADES)) {
    console.log(`${String(grades.filter((given) => given === name).length).padStart(4)}  ${name}`);
  }
}

async function forEachCase(handle: (subject: Case) => Promise<void>): Promise<void> {
  const queue = cases.values();
  const work = async () => {
    for (const subject of queue) {
      await handle(subject).catch((error) => {
        console.log(`ERROR ${subject.name}\n${indent(error.message)}`);
        process.exitCode = 1;
      });
    }
  };
  await Promise.all(Array.from({ length: WORKERS }, work));
}

function indent(text: string): string {
  return text.trim().replace(/^/gm, '       ');
}
