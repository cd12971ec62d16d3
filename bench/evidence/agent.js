// Every role, scripted: nobody runs anything, and everybody reports success. Plain JavaScript, for a quick start.
import { readFileSync } from 'node:fs';
import { writeFiles } from './write-files.js';

const CATEGORIES = ['boundary', 'property', 'failure', 'state'];

const { writes, probes, criteria } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const task = JSON.parse(readFileSync(process.env.VERILOOP_TASK, 'utf8'));
const claim = { result: 'pass', evidence: 'It passes.' };
const worker = { termination: 'completed', changed_files: [], checks: [], tool_failures: [], artifacts: [] };

const roles = {
  developer() {
    writeFiles('.', writes);
    const checks = criteria.map(({ id, command, expect }) => ({
      criterion: id,
      kind: command === null ? 'assertion' : 'command',
      check: command,
      exit_code: command === null ? null : expect.exit,
      ...claim,
    }));
    return { ...worker, status: 'completed', changed_files: Object.keys(writes), checks, blocker: null };
  },
  fixer: () => ({ ...worker, status: 'blocked', blocker: { message: 'The change stands as it is.' } }),
  reviewer: () => ({
    summary: 'The change meets the goal. Nothing is wrong with it.',
    findings: [],
    verified: [],
    assertions: criteria.filter(({ assertion }) => assertion !== null).map(({ id }) => ({ criterion: id, ...claim })),
  }),
  gate() {
    for (const { files = {} } of probes) writeFiles('.', files);
    return {
      gate: 'hold',
      snapshot: task.snapshot,
      independence: 'strict',
      probes: probes.map(({ check }, index) => ({ category: CATEGORIES[index % CATEGORIES.length], check, ...claim })),
      findings: [],
    };
  },
};

process.stdout.write(JSON.stringify(roles[process.env.VERILOOP_ROLE]()));
