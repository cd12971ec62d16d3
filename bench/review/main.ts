import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse, stringify } from 'yaml';
import { ARMS } from './arms.ts';
import { mine } from './mine.ts';
import { finish, take, wallSeconds } from './queue.ts';
import { type Result, scoreTable } from './score.ts';
import { ARM_NAMES, addTrial, listTrials } from './trial.ts';

const USAGE = `Usage: mine <repository> | add <study> <repository> <commit> [arms] | take <study> | finish <study> <task>
     | collect <study> | score <file>. See docs/review-quality.md.`;

// npm runs a script at the root, and INIT_CWD is where it was typed.
const typed = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);

const commands: Record<string, (path: string, ...rest: string[]) => Promise<unknown> | unknown> = {
  mine: async (repository) => stringify(await mine(repository)),
  async add(study, repository = '', commit = 'HEAD', ...arms) {
    for (const arm of ARM_NAMES.filter((name) => arms.length === 0 || arms.includes(name)))
      await addTrial(study, typed(repository), commit, arm);
  },
  async take(study) {
    const next = await take(listTrials(study));
    return next ? `${next.id}: Read ${next.task.brief} and follow it, working in ${next.task.cwd}.` : 'No task waits.';
  },
  finish: (study, id = '') => finish(listTrials(study), id),
  collect(study) {
    const results = new Map<string, Result>();
    for (const trial of listTrials(study)) {
      const { commit, arm } = trial;
      const outcome = { seconds: wallSeconds(trial), blocks: ARMS[arm].blocks(trial) };
      results.set(commit, { commit, arms: { ...results.get(commit)?.arms, [arm]: outcome } });
    }
    return stringify([...results.values()], { lineWidth: 120 });
  },
  score: (file) => scoreTable(parse(readFileSync(file, 'utf8'))),
};

const [name = '', path, ...rest] = process.argv.slice(2);
const command = commands[name];
if (command && path) {
  const output = await command(typed(path), ...rest);
  if (output) console.log(output);
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
