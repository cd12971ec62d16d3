import type { CriterionResult, Probe } from '../../schema/types.ts';
import { describeCheckRun, nameCriterion } from '../criteria-text.ts';
import { isDisputed, STRENGTHS } from '../gate-text.ts';
import type { View } from '../view.ts';
import { RESULT_WORDS } from '../wording.ts';
import type { Markup } from './markup.ts';
import { badge, card, facts, literal, prose, RESULT_TONES, row } from './parts.ts';

export function showCriteria({ criteria }: View): Markup | null {
  return card(
    criteria.map((criterion) => {
      const { kind, check, result, evidence } = criterion;
      const show = kind === 'command' ? literal : prose;
      return row({
        tone: RESULT_TONES[result],
        title: prose(nameCriterion(criterion)),
        subtitle: describeAuthority(criterion),
        badges: badge(RESULT_TONES[result], RESULT_WORDS[result]),
        body: facts([
          ['Check', show(check)],
          ['Evidence', evidence && show(evidence)],
        ]),
        isOpen: false,
      });
    }),
  );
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

function showProbe(probe: Probe): Markup {
  const { category, check, result, evidence, by, on_base, strength, claimed } = probe;
  return row({
    tone: RESULT_TONES[result],
    title: `${category.charAt(0).toUpperCase()}${category.slice(1)} probe`,
    subtitle: [
      by === 'controller' ? 'Run by the controller' : 'Judged by a model',
      strength && `; it ${STRENGTHS[strength]}`,
    ],
    badges: [on_base && badge('quiet', `Base: ${on_base}`), badge(RESULT_TONES[result], `Candidate: ${result}`)],
    body: facts([
      ['Check', literal(check)],
      ['Evidence', literal(evidence)],
      ['Discrepancy', isDisputed(probe) && `The gate had claimed "${claimed}". The replay stands.`],
    ]),
    isOpen: result !== 'pass',
  });
}
