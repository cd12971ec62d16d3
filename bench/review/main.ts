import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse, stringify } from 'yaml';
import { audit } from './audit.ts';
import { loadCases } from './cases.ts';
import { plainArm } from './plain-arm.ts';
import { createRepository } from './repository.ts';
import { scoreTable } from './score.ts';
import { type Arm, listTrials, type Task, type Trial } from './trial.ts';
import { veriloopArm } from './veriloop-arm.ts';

const USAGE = `Usage: audit|begin|submit|collect <set> <folder> [arm or trial ids], or score <file>. See docs/review-quality.md.`;
const ARMS: Record<string, Arm> = { plain: plainArm, veriloop: veriloopArm };

const [command = '', set = '', typedFolder = '', ...chosen] = process.argv.slice(2);
// npm runs a script at the root, and INIT_CWD is where it was typed.
const typed = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);
const study = typed(typedFolder);
const commands: Record<string, () => Promise<void> | void> = { audit: auditAll, begin, submit, collect, score };
if (commands[command] && (command === 'score' ? set : typedFolder)) await commands[command]();
else {
  console.error(USAGE);
  process.exitCode = 2;
}

async function auditAll(): Promise<void> {
  for (const subject of loadCases(set)) {
    if (chosen.length > 0 && !chosen.includes(subject.name)) continue;
    const problems = await audit(subject, study);
    console.log(`${subject.name}: ${problems.join('; ') || 'sound'}`);
    if (problems.length > 0) process.exitCode = 1;
  }
}

async function begin(): Promise<void> {
  for (const { arm, trial } of selectTrials()) {
    await createRepository(trial.subject, trial.twin, trial.root, join(study, 'packages'));
    printTask(trial, await arm.begin(trial));
  }
}

async function submit(): Promise<void> {
  if (chosen.length === 0) throw new Error('Name the trials whose subagents have ended.');
  for (const { arm, trial } of selectTrials()) printTask(trial, await arm.submit(trial));
}

function collect(): void {
  const trials = selectTrials();
  const results = loadCases(set).flatMap(({ name, fault, twins }) =>
    twins.map((twin) => ({
      case: name,
      twin,
      ...(twin === 'faulty' && { fault }),
      blocks: trials
        .filter(({ trial }) => trial.subject.name === name && trial.twin === twin)
        .flatMap(({ arm, trial }) => arm.blocks(trial)),
    })),
  );
  console.log(stringify(results, { lineWidth: 120 }));
}

function score(): void {
  console.log(scoreTable(parse(readFileSync(typed(set), 'utf8'))));
}

function selectTrials(): { arm: Arm; trial: Trial }[] {
  const cases = loadCases(set);
  return Object.entries(ARMS).flatMap(([name, arm]) =>
    listTrials(cases, name, study)
      .filter(({ id }) => chosen.length === 0 || chosen.includes(name) || chosen.includes(id))
      .map((trial) => ({ arm, trial })),
  );
}

function printTask({ id }: Trial, task: Task | null): void {
  console.log(task ? `${id} ${task.role}: Read ${task.brief} and follow it, working in ${task.cwd}.` : `${id} done`);
}
