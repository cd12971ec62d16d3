import type { Finding } from '../../schema/types.ts';
import { countOf } from '../../wording.ts';
import { titleOf } from '../finding-text.ts';
import { spellControls } from '../terminal-text.ts';
import type { View } from '../view.ts';
import { statusOf } from './findings.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, prose } from './parts.ts';
import { type FilePatch, type PatchLine, readPatch } from './patch.ts';

/** The first lines of a file's diff, what they add to the page, and how many are left out. */
interface Excerpt {
  shown: PatchLine[];
  characters: number;
  left: number;
  counts: Record<PatchLine['kind'], number>;
}

const MAX_PAGE_CHARACTERS = 2_000_000;
const MARKUP_PER_LINE = 70;
const MAX_UNFOLDED_LINES = 200;
const MAX_FILE_LINES = 3000;
const SIGNS = { added: '+', removed: '−', kept: '', hunk: '' };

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
    const excerpt = takeLines(patch, findings.length > 0 ? MAX_PAGE_CHARACTERS / open.length : room);
    room -= excerpt.characters;
    return showFile(patch, excerpt, findings, isShort);
  })}`;
}

function takeLines(patch: FilePatch, room: number): Excerpt {
  const excerpt: Excerpt = { shown: [], characters: 0, left: 0, counts: { added: 0, removed: 0, kept: 0, hunk: 0 } };
  for (const line of patch.lines()) {
    excerpt.counts[line.kind]++;
    const characters = excerpt.characters + line.text.length + MARKUP_PER_LINE;
    if (excerpt.left > 0 || excerpt.shown.length === MAX_FILE_LINES || characters > room) excerpt.left++;
    else {
      excerpt.shown.push(line);
      excerpt.characters = characters;
    }
  }
  return excerpt;
}

function showFile(
  { path, remarks }: FilePatch,
  { shown, left, counts }: Excerpt,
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

function showLine({ kind, text, before, after }: PatchLine): Content {
  return html`<div class="line ${kind}"><i>${before}</i><i>${after}</i><i>${SIGNS[kind]}</i><span>${spellControls(text.replace(/\r$/, ''))}</span></div>`;
}

function showRemark(finding: Finding): Markup {
  const [tone, status] = statusOf(finding);
  return html`<a class="remark ${tone}" href="#finding-${finding.slug}">${badge(tone, status)}<span>${prose(titleOf(finding))}</span></a>`;
}
