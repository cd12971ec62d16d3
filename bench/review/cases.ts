import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';

/** A change to a published package, and the fault that its twin has. */
export interface Case {
  name: string;
  /** `name@version` on npm. */
  package: string;
  kind: string;
  fault: string;
  /** Which versions are put before reviewers. */
  twins: Twin[];
  spec: string;
  /** The correct change. */
  change: Edit[];
  /** What turns the correct change into the faulty one. */
  plant: Edit[];
  /** A module that exits 0 on the correct change, and not on the faulty one. */
  demo: string;
}

/** Addressed by line, so that a case holds none of the package's own text. Lines count from 1, before any edit of its list. */
export interface Edit {
  file: string;
  line: number;
  remove: number;
  insert: string;
}

export const TWINS = ['faulty', 'correct'] as const;
export type Twin = (typeof TWINS)[number];

export function loadCases(set: string): Case[] {
  const folder = join(import.meta.dirname, 'cases', set);
  return readdirSync(folder).map((file) => ({
    name: basename(file, '.yaml'),
    ...parse(readFileSync(join(folder, file), 'utf8')),
  }));
}
