import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { blockingReportIn } from '../schema/blocking-report.ts';
import { type SchemaName, schemaNames } from '../schema/names.ts';
import type { Problem } from '../schema/problems.ts';
import type { RunResult, WorkerResult } from '../schema/types.ts';
import { findProblems } from '../schema/validate.ts';
import { UsageError } from '../usage-error.ts';
import { artifactProblems } from './artifacts.ts';
import { parseJsonText } from './documents.ts';

/** How a file's path, or else one of its keys, tells its schema. */
const SIGNS: [SchemaName, RegExp, string | null][] = [
  ['acceptance', /\/accepted\/[^/]+$/, 'accepted_at'],
  ['config', /\/config\.json$/, null],
  ['ledger', /\/ledger\.json$/, null],
  ['attempt', /\/attempt\.json$/, 'verdict_set_digest'],
  ['verdict', /\/(verdicts\/[^/]+|verdict\.json)$/, null],
  ['run-result', /\/run(-result)?\.json$/, 'exit_reason'],
  ['worker-result', /\/(workers\/[^/]+|worker(-result)?\.json)$/, 'termination'],
  ['gate-result', /\/(gates\/[^/]+|gate(-result)?\.json)$/, 'probes'],
  ['prd-result', /\/prd(-result)?\.json$/, 'chapters'],
  ['review-result', /\/(reviews\/[^/]+|review(-result)?\.json)$/, 'summary'],
];

export async function validatePaths(
  paths: string[],
  as: SchemaName | undefined,
): Promise<{ files: string[]; faults: (Problem & { file: string })[] }> {
  const files = (await Promise.all(paths.map(expand))).flat();
  const faults = [];
  for (const file of files) {
    for (const problem of await validateFile(file, as)) faults.push({ file, ...problem });
  }
  return { files, faults };
}

async function expand(path: string): Promise<string[]> {
  if (!existsSync(path)) throw new UsageError(`${path} does not exist.`);
  if (path.endsWith('.md'))
    throw new UsageError(`${path} is no JSON record. \`veriloop confirm\` checks a specification.`);
  if (!statSync(path).isDirectory()) return [path];
  const { default: glob } = await import('fast-glob');
  return glob
    .sync('**/*.json', {
      cwd: path,
      ignore: ['**/{runs,reworks,attempts}/*/{artifacts,probes}/**', '{artifacts,probes}/**'],
    })
    .sort()
    .map((file) => join(path, file));
}

async function validateFile(file: string, as: SchemaName | undefined): Promise<Problem[]> {
  const parsed = parseJsonText(readFileSync(file, 'utf8'));
  if ('fault' in parsed)
    return [{ path: '$', message: `${parsed.line ? `(line ${parsed.line}) ` : ''}${parsed.fault}` }];
  const { document } = parsed;
  const sorted = [undefined, 'review-result', 'verdict', 'blocking-report'].includes(as) && blockingReportIn(document);
  if (sorted) {
    const within = sorted === document ? '$' : '$.review';
    return findProblems('blocking-report', sorted).map(({ path, message }) => ({
      path: within + path.slice(1),
      message,
    }));
  }
  const name = as ?? schemaOf(file, document);
  const problems = findProblems(name, document);
  if (problems.length > 0) return problems;
  if (name === 'run-result' && basename(dirname(resolve(file, '..'))) === 'runs')
    return missingFiles(document as RunResult, dirname(file));
  if (name === 'worker-result' && basename(resolve(file, '..')) === 'workers')
    return artifactProblems(document as WorkerResult, resolve(file, '../..'));
  return [];
}

function schemaOf(file: string, document: unknown): SchemaName {
  // A verdict that was copied out of its folder is still named review.json.
  if ('stage' in Object(document) && 'candidate_sha' in Object(document)) return 'verdict';
  const sign =
    SIGNS.find(([, path]) => path.test(resolve(file))) ??
    SIGNS.find(([, , key]) => key !== null && key in Object(document));
  if (sign) return sign[0];
  throw new UsageError(`Cannot tell what ${file} is. Add --as with one of ${schemaNames().join(', ')}.`);
}

function missingFiles({ workers, iterations }: RunResult, folder: string): Problem[] {
  const named = [
    ...workers.map(({ path }, index) => [`$.workers[${index}].path`, path]),
    ...iterations.flatMap(({ review, gate }, index) => [
      [`$.iterations[${index}].review.path`, review?.path],
      [`$.iterations[${index}].review.prose_path`, review?.prose_path],
      [`$.iterations[${index}].gate.path`, gate?.path],
    ]),
  ];
  return named.flatMap(([path = '', file]) =>
    file && !existsSync(join(folder, file))
      ? [{ path, message: `must name a file of the run, but ${file} is missing` }]
      : [],
  );
}
