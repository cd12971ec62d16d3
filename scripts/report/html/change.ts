import type { Finding } from '../../schema/types.ts';
import { countOf } from '../../wording.ts';
import { titleOf } from '../finding-text.ts';
import type { View } from '../view.ts';
import { showLine } from './code.ts';
import { statusOf } from './findings.ts';
import { html, type Markup } from './markup.ts';
import { badge, prose } from './parts.ts';
import { type FilePatch, type PatchLine, readPatch } from './patch.ts';

/** The first lines of a file's diff, what they add to the page, and how many are left out. */
interface Portion {
  shown: PatchLine[];
  characters: number;
  left: number;
  counts: Record<PatchLine['kind'], number>;
}

const MAX_PAGE_CHARACTERS = 2_000_000;
const MARKUP_PER_LINE = 70;
const MAX_UNFOLDED_LINES = 200;
const MAX_FILE_LINES = 3000;

/** The diff, with each open finding under its line. A resolved finding's line belongs to an earlier snapshot. */
export function showChange({ diff = '', standing }: View): Markup | null {
  const files = readPatch(diff);
  if (files.length === 0) return null;
  const open = [...standing.failed, ...standing.warnings, ...standing.accepted];
  const isShort = diff.split('\n', MAX_UNFOLDED_LINES + 1).length <= MAX_UNFOLDED_LINES;
  let room = MAX_PAGE_CHARACTERS;
  return html`${files.map((patch) => {
    const findings = open.filter(({ file }) => file === patch.path);
    // A file with a finding is what the reader came for, so it has room of its own.
    const portion = takeLines(patch, findings.length > 0 ? MAX_PAGE_CHARACTERS / open.length : room);
    room -= portion.characters;
    return showFile(patch, portion, findings, isShort);
  })}`;
}

function takeLines(patch: FilePatch, room: number): Portion {
  const portion: Portion = { shown: [], characters: 0, left: 0, counts: { added: 0, removed: 0, kept: 0, hunk: 0 } };
  for (const line of patch.lines()) {
    portion.counts[line.kind]++;
    const characters = portion.characters + line.text.length + MARKUP_PER_LINE;
    if (portion.left > 0 || portion.shown.length === MAX_FILE_LINES || characters > room) portion.left++;
    else {
      portion.shown.push(line);
      portion.characters = characters;
    }
  }
  return portion;
}

function showFile(
  { path, remarks }: FilePatch,
  { shown, left, counts }: Portion,
  findings: Finding[],
  isShort: boolean,
): Markup {
  const elsewhere = findings.filter(({ line }) => !shown.some(({ after }) => after === line));
  return html`<details class="card file"${(isShort || findings.length > 0) && html` open`}>
    <summary><span class="what"><b>${path}</b><small>${remarks.join(' · ')}</small></span><span class="badges">
      ${findings.length > 0 && badge('quiet', countOf(findings.length, 'finding'))}
      <span class="plus">+${counts.added}</span><span class="minus">−${counts.removed}</span>
    </span></summary>
    ${elsewhere.map(showRemark)}
    ${shown.map((line) => [showLine(line), findings.filter((finding) => finding.line === line.after).map(showRemark)])}
    ${left > 0 && showLine({ kind: 'hunk', text: `${countOf(left, 'more line')} in change.diff` })}
  </details>`;
}

function showRemark(finding: Finding): Markup {
  const [tone, status] = statusOf(finding);
  return html`<a class="remark ${tone}" id="diff-${finding.slug}" href="#finding-${finding.slug}">${badge(tone, status)}<span>${prose(titleOf(finding))}</span></a>`;
}
