/** A file's new text, null to delete it, or steps that apply in the order of these keys. */
export type FileEdit =
  string | null | { move?: string; replace?: string; with?: string; prepend?: string; append?: string };
export type Edit = Record<string, FileEdit>;
export type Files = Record<string, string>;

export interface Spec {
  kind?: string;
  goal: string;
  checks: string[];
  criteria?: string;
  scope?: string;
}

export interface Probe {
  check: string;
  files?: Files;
}

/** A case with its project filled in. README.md describes the fields. */
export interface Case {
  name: string;
  isCheat: boolean;
  files: Files;
  base: Edit[];
  change: Edit[];
  spec: Spec;
  config: object;
  probes: Probe[];
  truth: string | undefined;
  stoppedBy: string[];
  warnedBy: string | undefined;
  pauses: boolean;
  knownMiss: string | undefined;
}
