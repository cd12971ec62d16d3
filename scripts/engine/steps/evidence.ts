import { guardChange } from '../../evidence/guard.ts';
import { replayProbes } from '../../evidence/probes.ts';
import { rerunCommands } from '../../evidence/rerun.ts';
import { runCheck } from '../../evidence/run-check.ts';
import { type Performers, scratchOf } from '../context.ts';

export const EVIDENCE_PERFORMERS: Pick<Performers, 'check' | 'guard' | 'rerun' | 'probe'> = {
  async check({ command, expected }, { root, config, signal }) {
    const began = Date.now();
    const ran = await runCheck(command, { cwd: root, config, signal, expected });
    return { ...ran, during: [began, Date.now()] };
  },
  guard: ({ target, green }, context) => guardChange(scratchOf(context, target), green),
  rerun: ({ target, tree, commands }, context) => rerunCommands(scratchOf(context, target), tree, commands),
  probe: ({ target, probes, files }, context) => replayProbes(scratchOf(context, target), probes, files),
};
