import type { Argv } from 'yargs';
import type { LoopRequest } from '../engine/start/loop.ts';
import type { HostAbilities } from '../workflow/events.ts';
import { BASE_OPTION } from './shared-options.ts';
import { SPEC_OR_PROGRAM_POSITIONAL, specPath } from './spec-argument.ts';

export interface LoopArguments {
  json: boolean;
  spec: string;
  base: string | undefined;
  develop: boolean | undefined;
  prd: boolean;
  continue: boolean | undefined;
  hint: string | undefined;
}

/** The flags that `run` and `start` share. */
export function loopOptions(yargs: Argv<{ json: boolean }>): Argv<LoopArguments> {
  return yargs.positional('spec', SPEC_OR_PROGRAM_POSITIONAL).options({
    base: BASE_OPTION,
    develop: { type: 'boolean', describe: 'Build on an existing change; with --no-develop, verify it as it is' },
    prd: { type: 'boolean', default: true, describe: 'Write PRD.md; --no-prd saves that agent call' },
    continue: {
      type: 'boolean',
      conflicts: ['develop', 'base'],
      describe: "Go on from the last run's base and open findings",
    },
    hint: { type: 'string', requiresArg: true, implies: 'continue', describe: 'Advice for the workers' },
  });
}

export function loopRequest(root: string, args: LoopArguments, host: HostAbilities | null): LoopRequest {
  const { base, develop, prd, hint = null } = args;
  return { spec: specPath(root, args.spec), base, develop, prd, hint, host, continues: args.continue ?? false };
}
