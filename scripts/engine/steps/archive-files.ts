import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { digestOf } from '../../digest.ts';
import { redact, redactArtifact } from '../../evidence/redact.ts';
import { citationsOf } from '../../schema/meaning/worker-result.ts';
import { describeProblems } from '../../schema/problems.ts';
import type { WorkerResult } from '../../schema/types.ts';
import { findProblems } from '../../schema/validate.ts';
import type { ArchiveFiles } from '../../store/archive.ts';
import { artifactProblems } from '../../store/artifacts.ts';
import { callFiles } from '../../store/call-files.ts';
import { formatDocument } from '../../store/documents.ts';
import type { ArchiveDocument } from '../../workflow/result.ts';

const MAX_EXCERPT_CHARACTERS = 512;

/** The contents of a run's folder, by path. What is wrong with them is added to `failures`. */
export async function archiveFiles(documents: ArchiveDocument[], failures: string[]): Promise<ArchiveFiles> {
  const files: ArchiveFiles = new Map();
  for (const document of documents) {
    if (document.schema === null) {
      files.set(document.path, `${document.content}\n`);
      continue;
    }
    const content = redactedDocument(
      document.schema === 'worker-result' ? await withArtifacts(document, files, failures) : document.content,
    );
    if (document.schema === 'worker-result') trimExcerpts(content as WorkerResult);
    const problems = findProblems(document.schema, content);
    if (problems.length > 0) failures.push(`${document.path} is invalid. ${describeProblems(problems)}`);
    files.set(document.path, formatDocument(content));
  }
  return files;
}

/** Commands stay exact while a run may still need them, and are redacted only here. */
export function redactedDocument<Document>(document: Document): Document {
  return JSON.parse(JSON.stringify(document), (key, value) =>
    typeof value === 'string' && (key === 'check' || key === 'repro') ? redact(value) : value,
  );
}

/** Copies a worker's artifacts, redacted, and points its result at the copies. */
async function withArtifacts(
  { path, content, folder }: Extract<ArchiveDocument, { schema: 'worker-result' }>,
  files: ArchiveFiles,
  failures: string[],
): Promise<WorkerResult> {
  const { staging } = callFiles(folder);
  const result = structuredClone(content);
  const problems = await artifactProblems(result, staging);
  if (problems.length > 0) {
    failures.push(
      `The artifacts of ${path} changed after they were accepted, and were left out. ${describeProblems(problems)}`,
    );
    result.artifacts = [];
  }
  const moved = new Map<unknown, string>();
  for (const [index, artifact] of result.artifacts.entries()) {
    // Latin-1 maps bytes to characters one to one, so what is not redacted stays as it was.
    const copy = Buffer.from(redactArtifact(await readFile(resolve(staging, artifact.path), 'latin1')), 'latin1');
    const target = `artifacts/${basename(path, '.json')}-${index + 1}-${basename(artifact.path)}`;
    files.set(target, copy);
    moved.set(artifact.path, target);
    Object.assign(artifact, { path: target, bytes: copy.length, sha256: digestOf(copy) });
  }
  for (const citation of citationsOf(result)) citation.artifact_path &&= moved.get(citation.artifact_path) ?? null;
  return result;
}

/** A mask can be longer than the secret that it replaces. */
function trimExcerpts({ checks, tool_failures, blocker }: WorkerResult): void {
  const trim = (text: string): string => [...text].slice(0, MAX_EXCERPT_CHARACTERS).join('');
  for (const check of checks) check.evidence = trim(check.evidence);
  for (const failure of tool_failures) failure.error = trim(failure.error);
  if (blocker) blocker.message = trim(blocker.message);
}
