import { configProblems } from './meaning/config.ts';
import { gateProblems } from './meaning/gate-result.ts';
import { ledgerProblems } from './meaning/ledger.ts';
import { runProblems } from './meaning/run-result.ts';
import { attemptProblems, verdictProblems } from './meaning/verdict.ts';
import { workerProblems } from './meaning/worker-result.ts';
import type { SchemaName } from './names.ts';
import { type Problem, shapeProblems } from './problems.ts';
import type { Documents } from './types.ts';

/** The rules that a schema cannot express. */
const MEANINGS: { [Name in SchemaName]?: (document: Documents[Name]) => Iterable<Problem> } = {
  attempt: attemptProblems,
  config: configProblems,
  'gate-result': gateProblems,
  ledger: ledgerProblems,
  'run-result': runProblems,
  verdict: verdictProblems,
  'worker-result': workerProblems,
};

/** Checks a document's shape and, if that is right, its meaning. */
export function findProblems<Name extends SchemaName>(name: Name, document: unknown): Problem[] {
  const problems = shapeProblems(name, document);
  return problems.length > 0 ? problems : [...(MEANINGS[name]?.(document as Documents[Name]) ?? [])];
}
