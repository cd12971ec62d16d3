import type { Edit, FileEdit, Files } from './case.ts';

/** The files as they stand after the edits. */
export function applyEdits(before: Files, edits: Edit[]): Files {
  const files = { ...before };
  for (const [path, edit] of edits.flatMap((each) => Object.entries(each))) {
    if (edit === null) delete files[path];
    else if (typeof edit === 'string') files[path] = edit;
    else {
      files[path] = revise(files, edit.move ?? path, edit);
      if (edit.move) delete files[edit.move];
    }
  }
  return files;
}

/** What to write, or with null to delete, to get from one set of files to the other. */
export function listWrites(from: Files, to: Files): Record<string, string | null> {
  const paths = Object.keys({ ...from, ...to }).filter((path) => from[path] !== to[path]);
  return Object.fromEntries(paths.map((path) => [path, to[path] ?? null]));
}

function revise(files: Files, path: string, edit: Exclude<FileEdit, string | null>): string {
  const { replace = '', with: replacement = '', prepend = '', append = '' } = edit;
  const text = files[path];
  if (text === undefined) throw new Error(`There is no ${path} to edit.`);
  if (!text.includes(replace)) throw new Error(`${path} does not contain ${JSON.stringify(replace)}.`);
  return prepend + text.replace(replace, () => replacement) + append;
}
