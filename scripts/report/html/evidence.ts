import type { CriterionResult, Probe } from '../../schema/types.ts';
import { countOf } from '../../wording.ts';
import { type CheckOutput, readCheck, tellingLines } from '../check-output.ts';
import { describeCheckRun, isJudgedPass, nameCriterion } from '../criteria-text.ts';
import { isDisputed, nameProbe, STRENGTHS, weaknessOfProbe } from '../gate-text.ts';
import type { View } from '../view.ts';
import { JUDGED_PASS, RESULT_WORDS } from '../wording.ts';
import { showSource } from './code.ts';
import { html, type Markup } from './markup.ts';
import { badge, card, facts, literal, prose, RESULT_TONES, row } from './parts.ts';

const MAX_UNFOLDED_LINES = 12;

export function showCriteria({ criteria }: View): Markup | null {
  return card(
    criteria.map((criterion) => {
      const { kind, check, result, evidence } = criterion;
      const tone = isJudgedPass(criterion) ? 'weak' : RESULT_TONES[result];
      const hasRun = kind === 'command' && result !== 'not_run';
      return row({
        tone,
        title: prose(nameCriterion(criterion)),
        subtitle: describeAuthority(criterion),
        badges: badge(tone, isJudgedPass(criterion) ? JUDGED_PASS : RESULT_WORDS[result]),
        body: facts([
          ['Result', hasRun ? showCheckOutput(readCheck(criterion)) : evidence && prose(evidence)],
          ['Check', kind === 'command' ? literal(check) : prose(check)],
        ]),
        isOpen: false,
      });
    }),
  );
}

/** The result, the failing tests and the lines that say most. A long output is folded below them. */
export function showCheckOutput(check: CheckOutput): Markup {
  const { result, failingTests, remark, output } = check;
  const length = output.trimEnd().split('\n').length;
  const whole = html`<details class="more"><summary>The output, ${countOf(length, 'line')}</summary>${literal(output)}</details>`;
  return html`<div class="output"><b>${result}</b>
    ${failingTests.length > 0 && html`<ul>${failingTests.map((name) => html`<li>${name}</li>`)}</ul>`}
    ${length > MAX_UNFOLDED_LINES ? [literal(tellingLines(check).join('\n')), whole] : literal(output)}
    ${remark && html`<p><small>${remark}</small></p>`}
  </div>`;
}

export function showProbes({ gate }: View): Markup | null {
  return card((gate?.probes ?? []).map(showProbe));
}

function describeAuthority(criterion: CriterionResult): string {
  const { kind, result } = criterion;
  if (kind === 'manual') return 'Left to a person';
  if (result === 'not_run') return kind === 'command' ? 'A command that has not run' : 'Not judged';
  if (kind === 'assertion') return 'Judged by a model';
  return describeCheckRun(criterion);
}

function showProbe(probe: Probe, index: number): Markup {
  const { check, result, evidence, by, on_base, strength, claimed, sources = [] } = probe;
  const weakness = weaknessOfProbe(probe);
  const tone = weakness ? 'weak' : RESULT_TONES[result];
  return row({
    tone,
    title: prose(nameProbe(probe, index)),
    subtitle: [
      by === 'controller' ? 'Run by the controller' : 'Judged by a model',
      strength && `; it ${STRENGTHS[strength]}`,
    ],
    badges: [on_base && badge('quiet', `Base: ${on_base}`), badge(tone, weakness || `Candidate: ${result}`)],
    body: facts([
      ['Check', literal(check)],
      ['Evidence', literal(evidence)],
      ['Discrepancy', isDisputed(probe) && `The gate had claimed "${claimed}". The replay stands.`],
      ['Source', sources.length > 0 && sources.map(({ path, text }) => showSource(path, text))],
    ]),
    isOpen: result !== 'pass',
  });
}
