import { join } from 'node:path';
import { execa } from 'execa';
import { findDeclaredChecks } from '../../scripts/evidence/declared-checks/find.ts';
import { shellArguments } from '../../scripts/evidence/sandbox.ts';
import { packPath } from '../../scripts/pack.ts';
import { placeOf, titleOf } from '../../scripts/report/finding-text.ts';
import type { CheckResult } from '../../scripts/report/views/check.ts';
import { childEnvironment } from '../../scripts/workspace/environment.ts';
import type { Repository } from '../../scripts/workspace/repository.ts';
import type { Commit } from './clone.ts';

const OUTCOMES = ['passed', 'failed', 'paused', 'refused'] as const;
const OUTCOME_BY_EXIT: Record<number, Replay['outcome']> = { 0: 'passed', 1: 'failed', 3: 'paused' };
const PLAIN_TIMEOUT_MS = 600_000;
const MAX_REASON_LENGTH = 300;

export interface Replay {
  commit: Commit;
  outcome: (typeof OUTCOMES)[number];
  reasons: string[];
  warnings: number;
  ms: number;
  /** One run of the checks that the parent declares, without Veriloop. */
  plain: { ms: number; checks: number; red: string[] };
}

export async function replayCommit(clone: Repository, commit: Commit): Promise<Replay> {
  const plain = await runPlainly(clone, commit);
  return { commit, plain, ...(await checkCommit(clone, commit)) };
}

/** Leaves a clean checkout of the commit. */
export async function runPlainly(clone: Repository, commit: Commit): Promise<Replay['plain']> {
  const options = optionsFor(clone);
  const reset = async (): Promise<void> => {
    await execa('git', ['checkout', '--quiet', '--force', '--detach', commit.id], { cwd: clone.root });
    await execa('git', ['clean', '-fdq'], { cwd: clone.root });
  };
  const commands = await findDeclaredChecks(clone, commit.parent);
  const plain: Replay['plain'] = { ms: 0, checks: commands.length, red: [] };
  await reset();
  for (const command of commands) {
    const [shell = '', ...args] = shellArguments(command);
    const ran = await execa(shell, args, { ...options, stdout: 'ignore', stderr: 'ignore', timeout: PLAIN_TIMEOUT_MS });
    plain.ms += ran.durationMs;
    if (ran.failed) plain.red.push(command);
  }
  await reset();
  return plain;
}

/** Holds the worktree against the commit's parent. */
export async function checkCommit(clone: Repository, commit: Commit): Promise<Omit<Replay, 'commit' | 'plain'>> {
  const args = [packPath('bin/veriloop.js'), 'check', '--json', '--checks', '--base', commit.parent];
  const ran = await execa(process.execPath, args, optionsFor(clone));
  const outcome = OUTCOME_BY_EXIT[ran.exitCode ?? -1] ?? 'refused';
  return { outcome, ...readOutput(outcome, ran.stdout, ran.stderr), ms: ran.durationMs };
}

/** Go would otherwise answer from its cache of test results, and no time could be compared with another. */
function optionsFor({ root: cwd }: Repository) {
  const env = { ...childEnvironment(cwd), CI: '1', GOFLAGS: '-count=1', VERILOOP_STATE_DIR: join(cwd, '../state') };
  return { cwd, env, extendEnv: false, reject: false, stdin: 'ignore' } as const;
}

function readOutput(outcome: Replay['outcome'], stdout: string, stderr: string): Pick<Replay, 'reasons' | 'warnings'> {
  if (outcome === 'refused' || !stdout.startsWith('{')) return { reasons: [stderr || stdout], warnings: 0 };
  const {
    findings = [],
    matters = [],
    paused,
    message,
  }: Partial<CheckResult & { paused: string; message: string }> = JSON.parse(stdout);
  const failed = findings.filter((finding) => finding.failed);
  const reasons = [
    ...failed.map((finding) => [titleOf(finding), placeOf(finding), finding.trigger].filter(Boolean).join(' · ')),
    ...matters.map(({ title }) => `For a person: ${title}`),
    ...(paused ? [`${paused}: ${message}`] : []),
  ];
  return { reasons, warnings: findings.length - failed.length };
}

export function describeReplay({ commit, outcome, reasons, warnings, ms, plain }: Replay): string {
  const seconds = (time: number): string => `${(time / 1000).toFixed(1)} s`;
  const against =
    plain.checks > 0 ? `${(ms / plain.ms).toFixed(1)}× the checks' ${seconds(plain.ms)}` : 'no checks found';
  return [
    `${commit.id.slice(0, 8)} ${outcome} in ${seconds(ms)} (${against}; warnings: ${warnings}) ${commit.subject}`,
    ...plain.red.map((command) => `Red without Veriloop too: ${command}`),
    ...reasons.map((reason) => reason.replace(/\s+/g, ' ').slice(0, MAX_REASON_LENGTH)),
  ].join('\n  ');
}

/** The median is of the commits that got a verdict from checks, since a pause or a refusal is quick for the wrong reason. */
export function summarize(replays: Replay[]): string {
  const counts = OUTCOMES.map((each) => `${replays.filter(({ outcome }) => outcome === each).length} ${each}`);
  const ratios = replays
    .filter(({ outcome, plain }) => plain.checks > 0 && (outcome === 'passed' || outcome === 'failed'))
    .map(({ ms, plain }) => ms / plain.ms);
  const median = ratios.toSorted((a, b) => a - b)[ratios.length >> 1];
  return `${replays.length} commits: ${counts.join(', ')}.${median ? ` Median time: ${median.toFixed(1)}× one run of the checks.` : ''}`;
}
