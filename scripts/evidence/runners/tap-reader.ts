import { NODE_WHOLE_FILE } from './table.ts';
import { addTo, countTest, emptyTally, type Reader, type Tally, type TestStatus } from './tally.ts';

const MAY_BE_TAP = /^(?: *(?:not )?ok |1\.\.|TAP |# )/;
const POINT = /^( *)(not )?ok \d+(?: -)?(?: (.*))?$/;
const DIRECTIVE = /(?:^|\s)# *(?:skip|todo)\b/i;
const NODE_COUNT = /^# (pass|fail|cancelled|skipped|todo) (\d+)$/;
const NODE_STATUSES: Record<string, TestStatus> = { pass: 'passed', fail: 'failed', cancelled: 'failed' };

interface Stream {
  seen: Tally;
  points: number;
  plan: number | null;
  hasVersion: boolean;
  lastIndent: number;
  /** Only node:test prints `# suites`. Its own counts follow, and these leave out suites but take in whole files. */
  nodeCounts: Tally | null;
  hollow: number;
}

/** Reads TAP, as tape, bats and node:test print it. A stream that does not keep to its plan passed no test. */
export function tapReader(): Reader {
  let total: Tally | null = null;
  let stream = openStream();
  const close = (): void => {
    const { seen, plan, points, hasVersion, nodeCounts, hollow } = stream;
    stream = openStream();
    if (!hasVersion && (plan === null || (points === 0 && plan > 0))) return;
    total ??= emptyTally(nodeCounts?.runner ?? seen.runner);
    if (nodeCounts) {
      const [passed, failed] = [nodeCounts.passed - hollow, nodeCounts.failed - seen.broken];
      addTo(
        total,
        { ...seen, passed: Math.max(0, passed), failed: Math.max(0, failed), skipped: nodeCounts.skipped },
        seen.names,
      );
    } else if (plan === points) addTo(total, seen, seen.names);
    else addTo(total, { failed: seen.failed });
  };
  return {
    read(line) {
      if (!MAY_BE_TAP.test(line)) return;
      const point = POINT.exec(line);
      const plan = point ? null : /^1\.\.(\d+)(?: *#.*)?$/.exec(line);
      const isVersion = !point && /^TAP version \d+$/.test(line);
      // A plan comes first or last, so anything after a plan that has been met belongs to the next stream.
      const isMet = stream.points > 0 && stream.plan === stream.points;
      if (isVersion || (isMet && (plan || /^(not )?ok 1\b/.test(line)))) close();
      if (point) readPoint(stream, point[1] ?? '', point[2] !== undefined, point[3] ?? '');
      else if (isVersion) stream.hasVersion = true;
      else if (plan) stream.plan = Number(plan[1]);
      else readNodeCount(stream, line);
    },
    end() {
      close();
      return total;
    },
  };
}

function openStream(): Stream {
  return {
    seen: emptyTally('TAP'),
    points: 0,
    plan: null,
    hasVersion: false,
    lastIndent: 0,
    nodeCounts: null,
    hollow: 0,
  };
}

function readNodeCount(stream: Stream, line: string): void {
  if (/^# suites \d+$/.test(line)) stream.nodeCounts = emptyTally('node:test');
  const [, word, count] = NODE_COUNT.exec(line) ?? [];
  if (word && stream.nodeCounts) stream.nodeCounts[NODE_STATUSES[word] ?? 'skipped'] += Number(count);
}

function readPoint(stream: Stream, indent: string, not: boolean, text: string): void {
  const isGroup = indent.length < stream.lastIndent;
  stream.lastIndent = indent.length;
  if (indent === '') stream.points++;
  if (isGroup) return;
  const hasComment = text.includes('#');
  const name = hasComment ? (text.split(/(?:^|\s)# /)[0] ?? '') : text;
  if (hasComment && DIRECTIVE.test(text)) countTest(stream.seen, 'skipped', name);
  else if (indent !== '' || !NODE_WHOLE_FILE.test(name)) countTest(stream.seen, not ? 'failed' : 'passed', name);
  else if (not) stream.seen.broken++;
  else stream.hollow++;
}
