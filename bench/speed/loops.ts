import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packPath } from '../../scripts/pack.ts';
import { playHost } from './host.ts';
import { duration, type Row } from './table.ts';
import { createProject, PREFIX, type Project, releasedPrefix, solution } from './workbench.ts';

const AGENT_MS = 5000;
const SUITE_SECONDS = 10;

export function* loops(): Iterable<Row> {
  const small = createProject();
  small.cli(['run']);
  const withoutPrd = createProject();
  withoutPrd.cli(['run', '--no-prd']);
  const calls = [small, withoutPrd].map((project) => project.count('calls.jsonl'));
  yield {
    what: 'Agent calls in a clean loop; with `--no-prd`',
    measured: calls.join('; '),
    target: ['4; 3', calls.join() === '4,3'],
  };

  yield hostContext();
  yield slowSuite();
}

function runWithSlowAgents({ plan, cli }: Project): number {
  const takes = { takes: AGENT_MS };
  plan({ developer: { write: solution(), ...takes }, reviewer: takes, gate: takes, writer: takes });
  return cli(['run']).ms;
}

function hostContext(): Row {
  const project = createProject();
  const fails = (title: string) => ({
    reply: { gate: 'fail', findings: [{ severity: 'failed', title, file: 'add.js', line: 0, evidence: 'Seen.' }] },
  });
  project.plan({
    gate: [fails('First'), fails('Second'), {}],
    fixer: [{ write: solution(1) }, { write: solution(2) }],
  });
  const printed = playHost(project).map(({ stdout }) => `${stdout}\n`);
  const bytes = readFileSync(packPath('skills/run-review-loop/SKILL.md')).length + Buffer.byteLength(printed.join(''));
  return {
    what: "The host's context, three iterations and twelve calls",
    measured: `${bytes} bytes`,
    target: ['10,000 bytes', bytes <= 10_000],
  };
}

function slowSuite(): Row {
  const [now, before] = [PREFIX, releasedPrefix()].map((prefix) => {
    const project = createProject({ prefix, before: `echo >> "$OUT/suite-runs"; sleep ${SUITE_SECONDS}; ` });
    for (let index = 0; index < 20_000; index++)
      project.write({ [`node_modules/p${index % 800}/lib/${index}.js`]: randomBytes(10_486) });
    const ms = runWithSlowAgents(project);
    return { ms, text: `${duration(ms)}, ${project.count('suite-runs')} runs of the suite` };
  }) as [{ ms: number; text: string }, { ms: number; text: string }];
  return {
    what: 'A clean loop: agents of 5 s each, a 10 s suite, 200 MB in 20,000 dependency files',
    measured: now.text,
    baseline: `0.1.0: ${before.text}`,
    ratio: now.ms / before.ms,
  };
}
