import { redact } from '../evidence/redact.ts';
import { basisOf, isEstablished } from '../findings/finding.ts';
import { isRedCheck, readRedCheck, tellingLines } from '../report/check-output.ts';
import { codeFrame, describeOrigin, detailsOf, placeOf, titleOf } from '../report/finding-text.ts';
import { wrap } from '../report/terminal-text.ts';
import type { Excerpt, Finding } from '../schema/types.ts';
import { clip, shellWord } from '../wording.ts';

const PIPE_WIDTH = 80;
const MAX_WIDTH = 100;
const MAX_EVIDENCE_LINES = 12;
const INDENT = '    ';

/** Each finding as a compiler would print it, with blank lines around. An accepted one gets only its first line. */
export function findingBlocks(findings: Finding[], excerpts?: Excerpt[]): string[] {
  const blocks = findings.flatMap((finding) => {
    const title = titleOf(finding).replace(/\s+/g, ' ');
    const heading = [statusWordOf(finding), `[${finding.severity}]`, placeOf(finding), title].filter(Boolean).join(' ');
    return ['', wrapped(heading), ...(finding.accepted ? [] : describeFinding(finding, excerpts))];
  });
  return blocks.length > 0 ? [...blocks, ''] : [];
}

/** A line of prose, wrapped on a terminal. In a pipe it stays one line, which a search finds whole. */
export function wrapped(line: string): string {
  return process.stdout.isTTY ? wrap(line, widthOfText(), `${/^ */.exec(line)?.[0]}  `) : line;
}

/** Output under a heading: its first line and its end. */
export function evidenceLines(evidence: string): string[] {
  const lines = evidence.split('\n').filter((line) => line.trim() !== '');
  const shown = lines.length > MAX_EVIDENCE_LINES ? [lines[0], '...', ...lines.slice(2 - MAX_EVIDENCE_LINES)] : lines;
  return shown.map((line) => wrap(INDENT + line, widthOfText(), `${INDENT}  `));
}

function describeFinding(finding: Finding, excerpts?: Excerpt[]): string[] {
  const { trigger, repro, slug } = finding;
  const details = detailsOf(finding).flatMap(({ label, text, isLiteral }) => {
    if (label === 'Reproduce') return [];
    if (isRedCheck(finding) && text === trigger) return describeRedCheck(trigger);
    return isLiteral && text.trim().includes('\n') ? [`  ${label}:`, ...evidenceLines(text)] : labelled(label, text);
  });
  return [
    ...codeFrame(finding, excerpts).map((line) => clip(`  ${line}`, widthOfText())),
    ...details,
    ...labelled(`Basis (${basisOf(finding)})`, describeOrigin(finding)),
    // Commands are never wrapped, cut or indented, so that they can be pasted: a here-document ends at the margin.
    ...(repro ? [`  Reproduce:${repro.trim().includes('\n') ? '\n' : ' '}${redact(repro).trim()}`] : []),
    ...(isEstablished(finding) ? [] : [`  To accept it: veriloop accept ${shellWord(slug)}`]),
  ];
}

function describeRedCheck(evidence: string): string[] {
  const check = readRedCheck(evidence);
  return [
    ...labelled('Result', check.result),
    ...check.failingTests.map((name) => wrap(`${INDENT}✗ ${name}`, widthOfText(), `${INDENT}  `)),
    ...tellingLines(check).map((line) => clip(`${INDENT}| ${line}`, widthOfText())),
    ...(check.remark ? labelled('Note', check.remark) : []),
  ];
}

function labelled(label: string, text: string): string[] {
  return [wrap(`  ${label}: ${text.trim().replace(/\s+/g, ' ')}`, widthOfText(), INDENT)];
}

function statusWordOf({ failed, accepted, pre_existing }: Finding): string {
  if (failed) return 'Failed';
  if (accepted) return 'Accepted';
  return pre_existing ? 'Pre-existing' : 'Warning';
}

function widthOfText(): number {
  return Math.min(process.stdout.columns || PIPE_WIDTH, MAX_WIDTH);
}
