import type { FindingDraft } from '../../findings/finding.ts';
import { gitForPaths, splitRecords, streamGit } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { listFiles } from '../../workspace/trees.ts';
import { findSecrets, type Secret } from '../find-secrets.ts';
import { isTestCase } from '../paths.ts';
import type { Change, Guard } from './guard-input.ts';

const DEPENDENCY_FOLDER = /^(?:.*?\/)??(?:node_modules|\.?venv(?=\/(?:lib|bin|pyvenv)))\//;
const ENV_FILE = /(?:^|\/)(?:[\w.-]*\.env|\.env[.-][\w.-]+|\.envrc)$/;
const SHARED_ENV_FILE =
  /(?:^|[/._-])(?:example|sample|template|tpl|dist|defaults?|schema|test(?:ing)?|ci)(?=[._-]|$)[^/]*$/;
/** A password such as `postgres` or `local_dev` opens nothing but a developer's own database. */
const REAL_VALUE = /^(?!.*(?:test|dummy|fake|local|1234))(?=.*\d)(?=.*[a-z]).{8}/i;
const MAX_READ_BYTES = 64 * 1024 * 1024;

/** Names a secret or a dependency folder that the change adds. No finding holds a secret's value. */
export const guardSecrets: Guard<Change> = async (change) => ({
  findings: [...(await findDependencyFolders(change)), ...(await findAddedSecrets(change))],
});

async function findDependencyFolders({ scratch, changes }: Change): Promise<FindingDraft[]> {
  const added = changes.filter(({ status }) => status === 'added');
  const folders = new Set(added.flatMap(({ path }) => DEPENDENCY_FOLDER.exec(path)?.[0] ?? []));
  if (folders.size === 0) return [];
  const onBase = await listFiles(scratch.repository, scratch.target.base);
  return [...folders]
    .filter((folder) => !onBase.some((path) => path.startsWith(folder)))
    .map((folder) => ({
      source: 'guard',
      guard: 'secrets',
      severity: isTestCase(`${folder}package`) ? 'minor' : 'major',
      title: 'A dependency folder is part of the change',
      file: folder.slice(0, -1),
      trigger: `Add ${folder} to .gitignore.`,
    }));
}

async function findAddedSecrets({ scratch: { repository, target }, changes }: Change): Promise<FindingDraft[]> {
  const own = changes.filter(({ path }) => !DEPENDENCY_FOLDER.test(path));
  const paths = (isDeleted: boolean) =>
    own.filter(({ status }) => (status === 'deleted') === isDeleted).map(({ path }) => path);
  const findings: FindingDraft[] = [];
  for await (const { file, text } of readFiles(repository, target.candidate, paths(false))) {
    const isBinary = text.includes('\0') && text.includes('\uFFFD');
    const textOf = ({ start, end }: Secret) => text.slice(start, end);
    let added = findSecrets(text).filter(({ certainty }) => !isBinary || certainty !== 'guessed');
    if (added.length === 0) continue;
    // A file that was moved brings its old secrets along.
    for await (const before of readFiles(repository, target.base, [file, ...paths(true)])) {
      added = added.filter((secret) => !before.text.includes(textOf(secret)));
    }
    const blocking = added.find((secret) => blocks(secret, textOf(secret), file));
    const secret = blocking ?? added.find(({ certainty }) => certainty === 'shaped') ?? added[0];
    if (!secret) continue;
    findings.push({
      source: 'guard',
      guard: 'secrets',
      severity: blocking ? 'major' : 'minor',
      title: blocking ? 'The change adds a secret' : 'The change adds what looks like a secret',
      file,
      line: text.slice(0, secret.start).split('\n').length,
      trigger: `It holds ${secret.kind}. Take a real one out, read it from the environment, and have it replaced.`,
    });
  }
  return findings;
}

/** Tests hold made-up tokens and throw-away keys, and a guess must not stop honest work, unless it is in a `.env`. */
function blocks({ certainty }: Secret, value: string, file: string): boolean {
  if (certainty === 'live') return true;
  if (isTestCase(file)) return false;
  return certainty === 'shaped' || (ENV_FILE.test(file) && !SHARED_ENV_FILE.test(file) && REAL_VALUE.test(value));
}

/** Reads whole files, since a diff leaves out those that are large or hold a NUL byte. One is in memory at a time. */
async function* readFiles(
  repository: Repository,
  tree: string,
  paths: string[],
): AsyncGenerator<{ file: string; text: string }> {
  const listing = splitRecords(await gitForPaths(repository, ['ls-tree', '-r', '-l', '-z', tree], paths));
  const blobs = listing.flatMap((record) => {
    const [, id, size, file = ''] = /^\d+ blob (\w+) +(\d+)\t(.+)$/s.exec(record) ?? [];
    return Number(size) <= MAX_READ_BYTES ? { id, size: Number(size), file } : [];
  });
  if (blobs.length === 0) return;
  const input = blobs.map(({ id }) => `${id}\n`).join('');
  let output = '';
  for await (const chunk of streamGit(repository, ['cat-file', '--batch'], { input, encoding: 'latin1' })) {
    output += chunk;
    for (let blob = blobs[0]; blob; blob = blobs[0]) {
      const start = `${blob.id} blob ${blob.size}\n`.length;
      const end = start + blob.size;
      if (output.length <= end) break;
      yield { file: blob.file, text: Buffer.from(output.slice(start, end), 'latin1').toString() };
      output = output.slice(end + 1);
      blobs.shift();
    }
  }
  if (blobs[0]) throw new Error(`git could not read ${blobs[0].file} in ${tree}.`);
}
