import { classify } from '../findings/finding.ts';
import { RECORDS } from '../record-paths.ts';
import type { Finding } from '../schema/types.ts';
import { type Flow, perform } from './flow.ts';
import type { RunStart } from './start.ts';

/** Every command writes to these, so no later one can tell whether a worker's edit is still there. */
const WRITTEN_BY_CONTROLLER = ['ledger.json', 'runs', 'tasks', 'programs'].map((name) => `${RECORDS}/${name}`);

interface Watched {
  start: RunStart;
  carried: Finding[];
  tampered: Map<string, string | undefined>;
}

/** Takes over the edits that an earlier command's worker left. The user may want one by now, so a person is asked. */
export function* recallTampering({ carried, tampered }: Watched): Flow<void> {
  const earlier = carried.filter(({ original }) => original !== undefined);
  const now = earlier.length > 0 ? yield* perform('fingerprint', null) : {};
  for (const finding of earlier) {
    const [file, original] = [finding.file ?? '', finding.original || undefined];
    if (now[file] === original) continue;
    tampered.set(file, original);
    finding.disputed = true;
  }
}

/** A finding for each record that a worker has edited, unless one of `open` already says so. */
export function tamperingFindings({ tampered, start }: Watched, open: Finding[]): Finding[] {
  const drafts = [...tampered]
    .filter(([file]) => !open.some((finding) => finding.guard === 'records' && finding.file === file))
    .map(([file, original = '']) => ({
      ...({ source: 'guard', guard: 'records', severity: 'major' } as const),
      title: `A worker edited ${file}`,
      file,
      trigger: 'The specification and .agent-review/ are not for workers to change. Put it back as it was.',
      ...(!WRITTEN_BY_CONTROLLER.some((path) => `${file}/`.startsWith(`${path}/`)) && { original }),
    }));
  return classify(drafts, start.review.fixLevel, start.ledger);
}
