import { posix } from 'node:path';
import type { Problem } from '../problems.ts';
import type { GateResult } from '../types.ts';

export function* gateProblems({ gate, probes, findings }: GateResult): Iterable<Problem> {
  if (gate === 'hold') {
    if (probes.length === 0) yield { path: '$.probes', message: 'must not be empty when the gate holds' };
    if (findings.length > 0) yield { path: '$.findings', message: 'must be empty when the gate holds' };
    for (const [index, { result }] of probes.entries()) {
      if (result !== 'pass')
        yield { path: `$.probes[${index}].result`, message: `must be "pass" when the gate holds, got "${result}"` };
    }
  }
  if (gate === 'fail' && findings.length === 0 && !probes.some(({ result }) => result === 'fail')) {
    yield { path: '$.gate', message: 'must not be "fail" without a finding or a failed probe' };
  }
  yield* findingPathProblems(findings);
}

export function* findingPathProblems(findings: GateResult['findings']): Iterable<Problem> {
  for (const [index, { file }] of findings.entries()) {
    if (posix.isAbsolute(file) || posix.normalize(file).split('/')[0] === '..') {
      yield { path: `$.findings[${index}].file`, message: 'must be relative to the repository root, and inside it' };
    }
  }
}
