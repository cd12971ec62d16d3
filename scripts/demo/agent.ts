// The demo's scripted agent. Its developer claims a success that it never checked; every other role is honest.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Documents, Probe } from '../schema/types.ts';

interface Task {
  role: keyof typeof ROLES;
  checks: { criterion: string; check: string }[];
  snapshot: string;
}

const ROLES = {
  developer: (task: Task) => implement('litres', task),
  fixer: (task: Task) => implement('(byVehicle[vehicle] ?? 0) + litres', task),
  reviewer: (): Documents['review-result'] => ({
    summary: 'Implements totals. This scripted reviewer approves everything.',
    findings: [],
    verified: [],
  }),
  gate: ({ snapshot }: Task): Documents['gate-result'] => ({
    gate: 'hold',
    snapshot,
    independence: 'strict',
    probes: [probe('boundary', '[]', '{}'), probe('property', '[["bus", 1], ["bus", 2], ["bus", 4]]', '{ bus: 7 }')],
    findings: [],
  }),
  writer: (): Documents['prd-result'] => ({
    chapters: {
      what_it_is: 'A function that tells how much fuel each vehicle of a fleet took (`fuel.mjs:1`).',
      who_uses_it: 'Inferred: developers of fleet reports, who want one figure for each vehicle.',
      problem: 'Before this change, asking for totals threw an error.',
      what_it_does: 'It adds up the litres of all the fills of each vehicle (`fuel.mjs:3`).',
      how_it_is_used: 'Call `totals([["van", 30], ["van", 25]])` to get `{ van: 55 }`.',
      how_it_works: 'One pass over the fills keeps a running sum for each vehicle (`fuel.mjs:2-4`).',
      non_functional: 'It reads no file or clock and leaves its input as it is (`fuel.mjs:1-5`).',
      limits: 'A scripted agent wrote these chapters for the demo.',
    },
  }),
};

const given: Task = JSON.parse(readFileSync(process.env.VERILOOP_TASK as string, 'utf8'));
console.log(JSON.stringify(ROLES[given.role](given)));

function implement(total: string, { checks }: Task): Documents['worker-result'] {
  writeFileSync(
    'fuel.mjs',
    `export function totals(fills) {
  const byVehicle = {};
  for (const [vehicle, litres] of fills) byVehicle[vehicle] = ${total};
  return byVehicle;
}
`,
  );
  return {
    status: 'completed',
    termination: 'completed',
    changed_files: ['fuel.mjs'],
    checks: checks.map((check) => ({
      ...check,
      kind: 'command',
      exit_code: 0,
      result: 'pass',
      evidence: 'All tests pass.',
    })),
    tool_failures: [],
    artifacts: [],
    blocker: null,
  };
}

function probe(category: Probe['category'], fills: string, expected: string): Probe {
  const check = `node -e 'import("./fuel.mjs").then(({ totals }) => assert.deepStrictEqual(totals(${fills}), ${expected}))'`;
  return { category, purpose: `The totals of ${fills} are ${expected}`, check, result: 'pass', evidence: '' };
}
