import { statSync } from 'node:fs';
import { join } from 'node:path';
import { duration, type Row } from './table.ts';
import { createProject, PREFIX, releasedPrefix, solution } from './workbench.ts';

const CRITERIA = 200;
const BATCHES = 8;

/** What a user waits for, beside the last release. */
export function* waiting(): Iterable<Row> {
  const both = <Figure>(measure: (prefix: string) => Figure): [Figure, Figure] => [
    measure(PREFIX),
    measure(releasedPrefix()),
  ];
  const [wait, waitBefore] = both(afterDeveloper);
  yield {
    what: "From the developer's end to the result, with a reviewer of 6 s, a gate of 14 s and a writer of 8 s",
    measured: duration(wait),
    baseline: `0.1.0: ${duration(waitBefore)}`,
    ratio: wait / waitBefore,
    target: 0.6,
  };
  const [rounds, roundsBefore] = both(roundsForTwoFaults);
  yield {
    what: 'Iterations for one fault that the review finds and one that only the gate finds',
    measured: String(rounds),
    baseline: `0.1.0: ${roundsBefore}`,
    target: ['2', rounds === 2],
  };
  const [cpu, cpuBefore] = both(cpuForManyCriteria);
  yield {
    what: `The controller's processor time for ${CRITERIA} criteria in ${BATCHES} batches`,
    measured: duration(cpu),
    baseline: `0.1.0: ${duration(cpuBefore)}`,
    ratio: cpu / cpuBefore,
    target: ['10 s', cpu <= 10_000],
  };
}

function afterDeveloper(prefix: string): number {
  const { plan, cli, root } = createProject({ prefix });
  plan({ reviewer: { takes: 6000 }, gate: { takes: 14_000 }, writer: { takes: 8000 } });
  cli(['run']);
  return Date.now() - statSync(join(root, 'add.js')).mtimeMs;
}

/** Each judge objects until its own fault is gone, and the fixer removes only the faults that it is told of. */
function roundsForTwoFaults(prefix: string): number {
  const { plan, cli, calls } = createProject({ prefix });
  const review = { severity: 'major', summary: 'It has fault-A', file: 'add.js', line: 1, trigger: 'Any input.' };
  const gate = { severity: 'failed', title: 'It has fault-B', file: 'add.js', line: 1, evidence: 'Seen.' };
  plan({
    developer: { write: solution('fault-A fault-B') },
    reviewer: [{ reply: { findings: [review] } }, {}],
    gate: [{ reply: { gate: 'fail', findings: [gate] } }, {}],
    fixer: {
      shell:
        'for fault in $(grep -o "It has fault-." "$VERILOOP_TASK" | cut -c8-); do perl -pi -e "s/$fault//" add.js; done',
      reply: { changed_files: ['add.js'] },
    },
  });
  cli(['run']);
  return calls().filter(({ role }) => role === 'reviewer').length;
}

function cpuForManyCriteria(prefix: string): number {
  const { write, cli, git, plan, weigh } = createProject({ prefix });
  const batches = Array.from({ length: BATCHES }, (_, batch) => {
    const criteria = Array.from(
      { length: CRITERIA / BATCHES },
      (_, index) => `- Part ${index} of batch ${batch} is there.\n  Check: \`sh has.sh ${batch} ${index}\`\n`,
    );
    return `### Batch: b${batch}\n${criteria.join('')}`;
  });
  write({
    'has.sh': 'test -e "batch-$1.txt"\n',
    'IA.md': `# Parts\n\n## Goal\nEvery part is there.\n\n## Acceptance criteria\n${batches.join('\n')}\n## Scope bounds\nNothing else changes.\n`,
  });
  cli(['confirm']);
  git('add', '-A');
  git('commit', '-qm', 'Specify the parts');
  plan({ developer: batches.map((_, batch) => ({ write: { [`batch-${batch}.txt`]: 'x\n', ...solution(batch) } })) });
  return weigh(['run']).cpuMs;
}
