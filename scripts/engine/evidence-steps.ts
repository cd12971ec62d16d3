import { guardChange } from '../evidence/guard.ts';
import { equipLab } from '../evidence/lab.ts';
import { replayProbes } from '../evidence/probes.ts';
import { rerunCommands } from '../evidence/rerun.ts';
import { runCheck } from '../evidence/run-check.ts';
import { labOf, type Performers } from './context.ts';

export const EVIDENCE_PERFORMERS: Pick<Performers, 'check' | 'guard' | 'rerun' | 'probe'> = {
  check: ({ command, expected }, { root, config, signal }) =>
    runCheck(command, { cwd: root, config, signal, expected }),
  guard: ({ target, green }, context) => guardChange(labOf(context, target), green),
  async rerun({ target, tree, commands }, context) {
    const lab = labOf(context, target);
    await equipLab(lab);
    return rerunCommands(lab, tree, commands);
  },
  async probe({ target, probes, files }, context) {
    const lab = labOf(context, target);
    await equipLab(lab);
    return replayProbes(lab, probes, files);
  },
};
