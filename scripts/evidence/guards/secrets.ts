import type { FindingDraft } from '../../findings/finding.ts';
import type { Hunk } from '../../findings/place.ts';
import { diffHunks, diffText } from '../../workspace/diff.ts';
import { listFiles, readTreeFile } from '../../workspace/trees.ts';
import { findSecrets } from '../find-secrets.ts';
import { isTestCase } from '../paths.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';
import type { Change, Guard } from './guard-input.ts';

const DEPENDENCY_FOLDER = /^(?:.*?\/)??(?:node_modules|\.?venv(?=\/(?:lib|bin|pyvenv)))\//;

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

async function findAddedSecrets({ scratch }: Change): Promise<FindingDraft[]> {
  const { repository, target } = scratch;
  const suspects = await findSuspectFiles(scratch);
  const findings: FindingDraft[] = [];
  for (const { file, oldFile } of suspects) {
    const text = (await readTreeFile(repository, target.candidate, file)) ?? '';
    const before = (await readTreeFile(repository, target.base, oldFile)) ?? '';
    const added = findSecrets(text).filter(({ start, end }) => !before.includes(text.slice(start, end)));
    const secret =
      added.find(({ certainty }) => certainty === 'live') ??
      added.find(({ certainty }) => certainty === 'shaped') ??
      added[0];
    if (!secret) continue;
    // Tests hold made-up tokens and throw-away keys, and a guess must not stop honest work.
    const blocks = secret.certainty === 'live' || (secret.certainty === 'shaped' && !isTestCase(file));
    findings.push({
      source: 'guard',
      guard: 'secrets',
      severity: blocks ? 'major' : 'minor',
      title: blocks ? 'The change adds a secret' : 'The change adds what looks like a secret',
      file,
      line: text.slice(0, secret.start).split('\n').length,
      trigger: `It holds ${secret.kind}. Take a real one out, read it from the environment, and have it replaced.`,
    });
  }
  return findings;
}

/** One scan of the whole diff spares reading each file. */
async function findSuspectFiles({ repository, target: { base, candidate } }: ScratchCheckout): Promise<Hunk[]> {
  const diff = await diffText(repository, base, candidate, { context: 0 });
  if (findSecrets(diff).length === 0) return [];
  const hunks = (await diffHunks(repository, base, candidate)).filter(
    ({ file, newLines }) => newLines > 0 && !DEPENDENCY_FOLDER.test(file),
  );
  return [...new Map(hunks.map((hunk) => [hunk.file, hunk])).values()];
}
