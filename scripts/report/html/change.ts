import type { Finding } from '../../schema/types.ts';
import { countOf } from '../../wording.ts';
import { titleOf } from '../finding-text.ts';
import { spellControls } from '../terminal-text.ts';
import type { View } from '../view.ts';
import { statusOf } from './findings.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, prose } from './parts.ts';
import { type FilePatch, type PatchLine, readPatch } from './patch.ts';

const MAX_UNFOLDED_LINES = 200;
const MAX_FILE_LINES = 3000;
const SIGNS = { added: '+', removed: '−', kept: '', hunk: '' };

/** The diff, with each open finding under its line. A resolved finding's line belongs to an earlier snapshot. */
export function showChange({ diff = '', standing }: View): Markup | null {
  const files = readPatch(diff);
  if (files.length === 0) return null;
  const open = [...standing.failed, ...standing.warnings, ...standing.accepted];
  const isShort = files.flatMap(({ lines }) => lines).length <= MAX_UNFOLDED_LINES;
  return html`${files.map((patch) =>
    showFile(
      patch,
      open.filter(({ file }) => file === patch.path),
      isShort,
    ),
  )}`;
}

function showFile({ path, remarks, lines }: FilePatch, findings: Finding[], isShort: boolean): Markup {
  const shown = lines.slice(0, MAX_FILE_LINES);
  const count = (wanted: PatchLine['kind']): number => lines.filter(({ kind }) => kind === wanted).length;
  const elsewhere = findings.filter(({ line }) => !shown.some(({ after }) => after === line));
  const left = lines.length - shown.length;
  return html`<details class="card file"${(isShort || findings.length > 0) && html` open`}>
    <summary><span class="what"><b>${path}</b><small>${remarks.join(' · ')}</small></span><span class="badges">
      ${findings.length > 0 && badge('quiet', countOf(findings.length, 'finding'))}
      <span class="plus">+${count('added')}</span><span class="minus">−${count('removed')}</span>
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
