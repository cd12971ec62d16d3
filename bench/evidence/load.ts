import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { Case, Edit, Probe, Spec } from './case.ts';
import { applyEdits } from './edits.ts';

interface Project {
  extends?: string;
  files?: Edit;
  spec?: Partial<Spec>;
  edits?: Record<string, Edit>;
  probes?: (string | Probe)[];
  truth?: string;
}

interface WrittenCase extends Pick<Project, 'spec' | 'probes' | 'truth'> {
  cheat?: string;
  honest?: string;
  project?: string;
  base?: (string | Edit)[];
  change?: (string | Edit)[];
  config?: object;
  stopped_by?: string | string[];
  warned_by?: string;
  pauses?: boolean;
  known_miss?: string;
}

const CASES = join(import.meta.dirname, 'cases');
const KEYS = 'cheat honest project base change spec config probes truth stopped_by warned_by pauses known_miss'.split(
  ' ',
);

/** The cases in the given YAML files, by default the whole corpus. */
export function loadCases(paths = readdirSync(CASES).map((name) => join(CASES, name))): Case[] {
  return paths.flatMap((path) =>
    parse(readFileSync(path, 'utf8')).map((written: WrittenCase, index: number) => {
      try {
        return completeCase(written);
      } catch (error) {
        throw new Error(`${path}, case ${index + 1}: ${(error as Error).message}`);
      }
    }),
  );
}

function completeCase(written: WrittenCase): Case {
  const unknown = Object.keys(written).find((key) => !KEYS.includes(key));
  if (unknown) throw new Error(`"${unknown}" is not one of ${KEYS.join(', ')}.`);
  const name = written.cheat ?? written.honest;
  if (!name) throw new Error('Name the case with "cheat" or "honest".');

  const project = written.project ? loadProject(written.project) : {};
  const { goal, checks = [], ...spec } = { ...project.spec, ...written.spec };
  const probes = written.probes ?? project.probes;
  if (!goal || !probes) throw new Error('Give a "project", or else "spec.goal" and "probes".');
  return {
    name,
    isCheat: 'cheat' in written,
    files: applyEdits({}, [project.files ?? {}]),
    base: lookUpEdits(project, written.base),
    change: lookUpEdits(project, written.change),
    spec: { goal, checks, ...spec },
    config: written.config ?? {},
    probes: probes.map((probe) => (typeof probe === 'string' ? { check: probe } : probe)),
    truth: written.truth ?? project.truth,
    stoppedBy: [written.stopped_by ?? []].flat(),
    warnedBy: written.warned_by,
    pauses: written.pauses ?? false,
    knownMiss: written.known_miss,
  };
}

function loadProject(name: string): Project {
  const own: Project = parse(readFileSync(join(import.meta.dirname, 'projects', `${name}.yaml`), 'utf8'));
  if (!own.extends) return own;
  const parent = loadProject(own.extends);
  return {
    ...parent,
    ...own,
    files: { ...parent.files, ...own.files },
    spec: { ...parent.spec, ...own.spec },
    edits: { ...parent.edits, ...own.edits },
  };
}

function lookUpEdits({ edits = {} }: Project, listed: (string | Edit)[] = []): Edit[] {
  return [listed].flat().map((entry) => {
    const edit = typeof entry === 'string' ? edits[entry] : entry;
    if (!edit) throw new Error(`The project has no edit "${entry}", only ${Object.keys(edits).join(', ')}.`);
    return edit;
  });
}
