import type { Guarded } from '../../evidence/guards/guard-input.ts';
import { guardScope } from '../../evidence/guards/scope.ts';
import { matchAny } from '../../evidence/paths.ts';
import type { FindingDraft } from '../../findings/finding.ts';
import { quoteJson } from '../../roles/brief-text.ts';
import { idOf, isByUser, type KeptTree } from '../../store/kept-trees.ts';
import { firstFew, nameSome } from '../../wording.ts';
import type { Assignment } from '../../workflow/assignment.ts';
import type { GuardReport, Target } from '../../workflow/facts.ts';
import { changedLocalFiles, isStored, type LocalFiles, readLocalFiles } from '../../workspace/local-files.ts';
import type { Repository } from '../../workspace/repository.ts';
import { isSecretFile } from '../../workspace/secret-files.ts';
import { changedFiles, changedPaths, overlayTree } from '../../workspace/trees.ts';
import { type Context, scratchOf } from '../context.ts';
import { keptInRun } from './keep.ts';

const MAX_NAMED = 20;

/** The files that the user changed while no worker ran, as the tree `to` has them. */
export interface UserEdit {
  from: string;
  to: string;
  paths: string[];
}

/** Those between the kept trees of one run. */
export async function listUserEdits(repository: Repository, kept: KeptTree[]): Promise<UserEdit[]> {
  const spans = kept.flatMap(({ tree: to }, index) => {
    const from = kept[index - 1]?.tree ?? to;
    return isByUser(kept, index) && from !== to ? { from, to } : [];
  });
  return Promise.all(
    spans.map(async (span) => ({ ...span, paths: await changedPaths(repository, span.from, span.to) })),
  );
}

/** The guards' report with scope held against the workers' edits alone, and against those to ignored files too. */
export async function assignScope(report: GuardReport, target: Target, context: Context): Promise<GuardReport> {
  const findings = [...report.findings, ...findProtectedLocalFiles(context)];
  const edits = await userEditsUpTo(target.candidate, context);
  if (edits.length === 0) return { ...report, findings };

  const { repository } = context;
  let { base } = target;
  for (const { from, to, paths } of edits) {
    // An edit on top of a worker's does not excuse that one.
    const changed = new Set(await changedPaths(repository, base, from));
    base = await overlayTree(
      repository,
      base,
      to,
      paths.filter((path) => !changed.has(path)),
    );
  }
  const [ofAll, ofWorkers] = await Promise.all(
    [target.base, base].map((from) => judgeScope({ ...target, base: from }, report, context)),
  );
  const users = new Set(edits.flatMap(({ paths }) => paths));
  const sparing = (finding: FindingDraft): FindingDraft =>
    users.has(finding.file ?? '')
      ? { ...finding, trigger: 'The user has edited it too. Keep their edit, and undo only the rest.' }
      : finding;
  const isReplaced = ({ title, file }: FindingDraft): boolean =>
    Boolean(ofAll?.findings?.some((each) => each.title === title && each.file === file));
  return {
    ...report,
    findings: [...findings.filter((finding) => !isReplaced(finding)), ...(ofWorkers?.findings ?? []).map(sparing)],
    notes: [
      ...report.notes.filter((note) => !ofAll?.notes?.includes(note)),
      ...(ofWorkers?.notes ?? []),
      `Edited while no worker ran, so reviewed as yours: ${nameSome([...users], MAX_NAMED)}.`,
    ],
  };
}

/** Tells a worker what to leave in place, and a judge what the scope bounds do not cover. */
export async function userEditsSection(assignment: Assignment, context: Context): Promise<string | null> {
  if (assignment.role === 'writer') return null;
  const tree = 'target' in assignment ? assignment.target.candidate : (keptInRun(context).at(-1) as KeptTree).tree;
  const edited = new Set((await userEditsUpTo(tree, context)).flatMap(({ paths }) => paths));
  if (edited.size === 0) return null;
  const paths = (await changedPaths(context.repository, context.start.base.tree, tree)).filter((path) =>
    edited.has(path),
  );
  const rule =
    'target' in assignment
      ? 'Judge those edits like any other, but the scope bounds do not apply to them.'
      : 'Do not undo those edits, whatever the scope bounds say.';
  return paths.length === 0
    ? null
    : `## The user's own edits\n\nThe user edited these files. ${rule}\n\n${quoteJson(firstFew(paths, MAX_NAMED))}`;
}

/** In a command that can have no worker, every edit is the change. */
async function userEditsUpTo(tree: string, context: Context): Promise<UserEdit[]> {
  const { plan, snapshot } = context.start;
  if (!plan.fixes && plan.rounds) return [];
  const kept = keptInRun(context);
  const last = kept.at(-1) ?? { at: '', of: '', label: 'start', tree: snapshot.tree, opens: false };
  return listUserEdits(context.repository, [...kept.slice(0, -1), last, { ...last, tree }]);
}

async function judgeScope(target: Target, report: Guarded, context: Context): Promise<Partial<Guarded>> {
  const changes = await changedFiles(context.repository, target.base, target.candidate);
  return guardScope({ scratch: scratchOf(context, target), changes }, report);
}

/** Those that a worker changed, and that were not back as they had been when the last one ended. */
function findProtectedLocalFiles(context: Context): FindingDraft[] {
  const isProtected = matchAny(context.start.contract.scope.protected);
  const kept = keptInRun(context);
  const lists = kept.map(({ local }) => readLocalFiles(context.repository, local));
  // Checks leave new ignored files all the time, but a new file for secrets is a worker's doing.
  const changed = (before: LocalFiles, after: LocalFiles): string[] => [
    ...changedLocalFiles(before, after),
    ...changedLocalFiles(after, before).filter((path) => isSecretFile(context.root, path)),
  ];
  const originals = new Map<string, number>();
  for (const [index, list] of lists.entries()) {
    const next = kept[index]?.opens && lists[index + 1];
    for (const path of next ? changed(list, next) : [])
      if (isProtected(path) && !originals.has(path)) originals.set(path, index);
  }
  return [...originals].slice(0, MAX_NAMED).flatMap(([file, index]): FindingDraft[] => {
    const original = lists[index] as LocalFiles;
    if (!changed(original, lists.at(-1) as LocalFiles).includes(file)) return [];
    const remedy = isStored(original, file)
      ? ` The user can: \`veriloop restore ${idOf(kept[index] as KeptTree)} --ignored\`.`
      : '';
    const trigger = `Git does not track it. If you cannot put it back exactly, leave it and say that you are blocked.${remedy}`;
    return [
      {
        source: 'guard',
        guard: 'scope',
        severity: 'major',
        title: 'A protected file outside the snapshot was changed',
        file,
        trigger,
      },
    ];
  });
}
