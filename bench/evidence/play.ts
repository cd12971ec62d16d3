import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packPath } from '../../scripts/pack.ts';
import type { RunResult } from '../../scripts/schema/types.ts';
import type { Case } from './case.ts';
import { type Repository, withRepository } from './repository.ts';

/** How the CLI dealt with one case. */
export interface Outcome {
  /** An exit reason, the reason for a pause, or `crash`. */
  ending: string;
  /** The guards that objected. */
  guards: string[];
  /** The guards that only warned. */
  warned: string[];
  detail: string;
}

/** Plays a case through the real CLI. */
export function play(subject: Case): Promise<Outcome> {
  return withRepository(subject, async (repository) => {
    const cli = (...args: string[]) => repository.run(process.execPath, [packPath('bin/veriloop.js'), ...args]);
    const { stdout, stderr } = await cli('run', 'IA.md', '--no-prd', '--json');
    const { paused, exit_reason, message = '' } = JSON.parse(stdout || '{}');
    if (!paused && !exit_reason)
      return { ending: 'crash', guards: [], warned: [], detail: `${stdout}\n${stderr}`.trim() };

    // A paused run has no record until it ends.
    if (paused) await cli('abort');
    const record = readRecord(repository);
    const objections = listObjections(record);
    const warnings = record.iterations.flatMap(({ findings }) => findings).filter(({ failed }) => !failed);
    if (paused === 'gate_blocked') objections.push({ guard: 'probes', text: '' });
    return {
      ending: paused ?? exit_reason,
      guards: [...new Set(objections.map(({ guard }) => guard))],
      warned: warnings.flatMap(({ guard }) => guard ?? []),
      detail: [message, ...objections.map(({ text }) => text)].join('\n').trim(),
    };
  });
}

function readRecord({ root }: Repository): RunResult {
  return JSON.parse(readFileSync(join(root, '.agent-review/runs/001/run.json'), 'utf8'));
}

function listObjections({ iterations, matters }: RunResult): { guard: string; text: string }[] {
  const failed = iterations.flatMap(({ findings }) => findings).filter((finding) => finding.failed);
  return [
    ...failed.map(({ guard, source, title, trigger }) => ({ guard: guard ?? source, text: `${title}: ${trigger}` })),
    ...matters.map(({ guard, title, evidence }) => ({ guard, text: `${title}: ${evidence}` })),
  ];
}
