import { redact } from '../evidence/redact.ts';
import { describeCheckRun, nameCriterion } from '../report/criteria-text.ts';
import { placeOf, titleOf } from '../report/finding-text.ts';
import { tallyGate } from '../report/gate-text.ts';
import { type Blocks, code, type Inline, list, paragraph, section, serialize } from '../report/markdown/blocks.ts';
import { terminalText } from '../report/terminal-text.ts';
import type { View } from '../report/view.ts';
import type { CriterionResult, Finding } from '../schema/types.ts';
import { countOf } from '../wording.ts';
import type { Contract } from '../workflow/contract.ts';
import { defuse, keepIssuesOpen, withoutMentions } from './defuse.ts';

const MAX_ITEMS = 6;
const MAX_LINE_CHARACTERS = 160;
const MAX_GOAL_CHARACTERS = 600;
type Task = Pick<Contract, 'title' | 'goal'>;

export function commitMessage(task: Task): string {
  return plainText(`${subjectOf(task)}\n\n${task.goal.trim()}`);
}

export function subjectOf({ title }: Task): string {
  return plainText(shorten(title));
}

/** What a reviewer needs on one screen. `review` is the path of the full report. */
export function pullRequestBody(view: View, review: string | null): string {
  const { criteria, gate, standing, matters, reducedIndependence } = view;
  const passed = (kind: CriterionResult['kind']): CriterionResult[] =>
    criteria.filter((each) => each.kind === kind && each.result === 'pass');
  const name = (criterion: CriterionResult): string => shorten(nameCriterion(criterion));
  const closed = (by: string[]): number =>
    standing.closed.filter(({ finding }) => by.includes(finding.closed_by?.by ?? '')).length;
  const [byCommand, byWord] = [closed(['command']), closed(['recheck'])];

  const blocks: Blocks = [
    paragraph(shorten(view.goal ?? view.title, MAX_GOAL_CHARACTERS)),
    ...listSection('Run and shown', [
      gate && [tallyGate(gate)],
      byCommand > 0 && [`${countOf(byCommand, 'finding')} fixed, each with a command that went from red to green.`],
      ...passed('command').map((each) => [`${name(each)} ${describeCheckRun(each)}: `, code(shorten(each.check))]),
    ]),
    ...listSection('Only judged, by a model', [
      reducedIndependence ? [`Reduced independence: ${shorten(reducedIndependence)}`] : null,
      view.review && [`The review: ${shorten(view.review.summary, MAX_GOAL_CHARACTERS)}`],
      byWord > 0 && [`${countOf(byWord, 'finding')} fixed, by a second model's word.`],
      ...passed('assertion').map((each) => [name(each)]),
    ]),
    ...listSection('Left for you', [
      ...criteria.filter(({ result }) => result !== 'pass').map((each) => [`Not tried: ${name(each)}`]),
      ...matters.map(({ title, decision }) => [`For a person (${decision}): ${shorten(title)}`]),
      ...standing.accepted.map((finding) => describeFinding('Accepted', finding)),
      ...standing.warnings.map((finding) => describeFinding('Warning', finding)),
      ...standing.unchecked.map(({ finding }) => describeFinding('Earlier warning, unchecked', finding)),
    ]),
    paragraph(
      'Verified by Veriloop against ',
      code(view.spec ?? ''),
      '.',
      ...(review ? [' The full report is ', code(review), '.'] : []),
    ),
  ];
  for (const block of blocks) if (block) defuse(block);
  return keepIssuesOpen(serialize(blocks));
}

function listSection(title: string, all: (Inline[] | false | null | undefined)[]): Blocks {
  const items = all.filter((item) => Array.isArray(item));
  const rest = items.length > MAX_ITEMS ? [[`And ${items.length - MAX_ITEMS} more.`]] : [];
  return section(title, [list([...items.slice(0, MAX_ITEMS), ...rest].map((parts) => [paragraph(...parts)]))]);
}

function describeFinding(label: string, finding: Finding): Inline[] {
  const place = placeOf(finding);
  return [`${label} (${finding.severity}): ${shorten(titleOf(finding))} `, place ? code(shorten(place)) : null];
}

function shorten(text: string, limit = MAX_LINE_CHARACTERS): string {
  const characters = [...text.trim().replace(/\s+/g, ' ')];
  return characters.slice(0, limit).join('') + (characters.length > limit ? '…' : '');
}

function plainText(text: string): string {
  return keepIssuesOpen(withoutMentions(terminalText(redact(text))));
}
