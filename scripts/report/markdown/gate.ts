import type { Probe } from '../../schema/types.ts';
import { isDisputed, nameProbe, STRENGTHS, weaknessOfProbe } from '../gate-text.ts';
import { RESULT_WORDS, sentence } from '../wording.ts';
import { type Blocks, code, codeBlock, list, paragraph, strong, verbatim } from './blocks.ts';
import { showOutput } from './output.ts';

export function listProbes(probes: Probe[]): Blocks {
  return [
    list(
      probes.map((probe, index) => [
        paragraph(
          strong(weaknessOfProbe(probe) || RESULT_WORDS[probe.result]),
          ` · ${sentence(nameProbe(probe, index))}`,
          probe.strength && ` It ${STRENGTHS[probe.strength]}.`,
          isDisputed(probe) && ` The gate had claimed "${probe.claimed}".`,
        ),
        list([
          verbatim(probe.by === 'controller' ? 'Run by the controller' : 'Judged by a model', probe.check),
          showOutput(probe.result, probe.evidence),
          ...(probe.sources ?? []).map(({ path, text }) => [paragraph('Source of ', code(path), ':'), codeBlock(text)]),
        ]),
      ]),
    ),
  ];
}
