import type { Base, GateResult, RunResult, WorkerRecord } from '../schema/types.ts';
import type { Standing } from './standing.ts';

type Shared =
  'excerpts' | 'title' | 'summary' | 'decision' | 'next' | 'criteria' | 'iterations' | 'matters' | 'notes' | 'timeline';

/** All that a format shows. A run, an attempt and a `check` each map to it, in views/. */
export interface View extends Pick<RunResult, Shared> {
  /** What is reported on, such as "Run 003". */
  name: string;
  spec: string | null;
  outcome: 'passed' | 'failed' | 'undecided';
  headline: string;
  standing: Standing;
  /** The code of the outcome, as `--json` gives it. */
  reason?: string;
  goal?: string;
  /** The last gate's result. */
  gate?: Pick<GateResult, 'gate' | 'probes'> | null;
  /** The last reviewer's words. */
  review?: { by: string; summary: string };
  /** The worker at which a run ended, with its `path` from the root, and its `blocker` unless the summary has that. */
  stoppedWorker?: WorkerRecord;
  /** Why the reviews were not blind. */
  reducedIndependence?: string;
  archivalFailures?: string[];
  base?: Pick<Base, 'ref' | 'commit'>;
  snapshot?: { id: string; changedFiles: string[] };
  /** Null where it is unknown. */
  costMicros?: number | null;
  /** The path of the full record. */
  record?: string;
  /** The change, as git prints it. */
  diff?: string;
}
