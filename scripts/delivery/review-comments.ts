import { digestOfJson } from '../digest.ts';
import { describeOrigin, detailsOf } from '../report/finding-text.ts';
import { type Blocks, paragraph, serialize, strong, verbatim } from '../report/markdown/blocks.ts';
import { nameFinding } from '../report/markdown/findings.ts';
import type { View } from '../report/view.ts';
import type { Finding } from '../schema/types.ts';
import { countOf } from '../wording.ts';
import { defuse } from './defuse.ts';

/** GitHub takes 65,536 characters in a body. The rest is room for the verdict and the marks. */
const MAX_LISTED_CHARACTERS = 45_000;
const MAX_TEXT_CHARACTERS = 4000;
const MARK_LENGTH = 12;
/** Only at the very end of a review's body, where no text of a model's can be. */
const MARKS = /<!-- veriloop ([\da-f ]+) -->\s*$/;

/** A review as GitHub takes it, and how many findings it holds. */
export interface ReviewDraft {
  body: string;
  comments: { path: string; line: number; side: 'RIGHT'; body: string }[];
  findings: number;
}

interface Placing {
  commit: string;
  /** The bodies of the reviews that were posted before. */
  earlier: string[];
  isInDiff(file: string, line: number): boolean;
}

/** A verdict with the findings that no earlier review holds. Null where it would say nothing new. */
export function draftReview(view: View, { commit, earlier, isInDiff }: Placing): ReviewDraft | null {
  const posted = earlier.flatMap((body) => MARKS.exec(body)?.[1]?.split(' ') ?? []);
  const open = [...view.standing.failed, ...view.standing.warnings];
  const fresh = open.filter((finding) => !posted.includes(markOf(finding.slug, finding.failed)));
  const verdictMark = markOf(commit, view.headline);
  if (fresh.length === 0 && posted.includes(verdictMark)) return null;

  const comments: ReviewDraft['comments'] = [];
  const listed: string[] = [];
  const shown = fresh.filter((finding) => {
    const { file: path, line } = finding;
    const body = describe(finding);
    if (path && line && isInDiff(path, line)) return comments.push({ path, line, side: 'RIGHT', body });
    return listed.join('').length + body.length <= MAX_LISTED_CHARACTERS && listed.push(body);
  });
  const [repeated, unshown] = [open.length - fresh.length, fresh.length - shown.length];
  const verdict = write([
    paragraph(strong(`Veriloop: ${view.headline}`)),
    paragraph(clip(view.summary)),
    view.review && paragraph(`The reviewer, a model: ${clip(view.review.summary)}`),
    repeated > 0 && paragraph(`Still open from earlier reviews: ${countOf(repeated, 'finding')}.`),
    unshown > 0 && paragraph(`Left for the next post, for want of room: ${countOf(unshown, 'finding')}.`),
  ]);
  const marks = [verdictMark, ...shown.map(({ slug, failed }) => markOf(slug, failed))];
  const body = `${[verdict, ...listed].join('\n---\n\n')}\n<!-- veriloop ${marks.join(' ')} -->`;
  return { body, comments, findings: shown.length };
}

function markOf(...parts: unknown[]): string {
  return digestOfJson(parts).slice(0, MARK_LENGTH);
}

function describe(finding: Finding): string {
  const { failed, severity, title } = finding;
  return write([
    paragraph(
      strong(`${failed ? 'Failed' : 'Warning'}, ${severity}`),
      ' · ',
      ...nameFinding({ ...finding, title: clip(title) }),
    ),
    ...detailsOf(finding).flatMap(({ label, text, isLiteral }) =>
      isLiteral ? verbatim(label, clip(text)) : [paragraph(`${label}: ${clip(text)}`)],
    ),
    paragraph(describeOrigin(finding)),
  ]);
}

function clip(text: string): string {
  return text.length > MAX_TEXT_CHARACTERS ? `${text.slice(0, MAX_TEXT_CHARACTERS)}… (cut short)` : text;
}

function write(blocks: Blocks): string {
  for (const block of blocks) if (block) defuse(block);
  return serialize(blocks);
}
