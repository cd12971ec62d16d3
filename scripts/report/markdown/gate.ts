import type { Probe } from '../../schema/types.ts';
import { isDisputed, STRENGTHS } from '../gate-text.ts';
import { RESULT_WORDS } from '../wording.ts';
import { type Blocks, list, paragraph, strong, verbatim } from './blocks.ts';
import { showOutput } from './output.ts';

export function listProbes(probes: Probe[]): Blocks {
  return [
    list(
      probes.map((probe) => [
        paragraph(
          strong(RESULT_WORDS[probe.result]),
          ` · ${probe.category} probe`,
          probe.strength && `, which ${STRENGTHS[probe.strength]}`,
          isDisputed(probe) && `. The gate had claimed "${probe.claimed}".`,
        ),
        list([
          verbatim(probe.by === 'controller' ? 'Run by the controller' : 'Judged by a model', probe.check),
          showOutput(probe.result, probe.evidence),
        ]),
      ]),
    ),
  ];
}
