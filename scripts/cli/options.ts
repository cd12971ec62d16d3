import type { Argv } from 'yargs';
import type { Request } from '../engine/start/request.ts';
import { UsageError } from '../usage-error.ts';
import { type Plan, PRESETS } from '../workflow/plan.ts';
import type { HostAbilities } from '../workflow/start.ts';
import { SPEC_OR_PROGRAM_POSITIONAL } from './spec-argument.ts';

// Flags that mean the same to every command that takes them.

export const BASE_OPTION = {
  type: 'string',
  requiresArg: true,
  describe: 'The branch or commit that the change is measured from',
} as const;

export const WAIT_OPTION = {
  type: 'boolean',
  default: true,
  describe: 'Sleep through an unavailable model; --no-wait pauses',
} as const;

export const TRUST_OPTION = {
  type: 'boolean',
  default: false,
  describe: "Use the branch's own config, acceptances, prompt file and specification",
} as const;

export const CHECKS_OPTION = {
  type: 'boolean',
  describe: "Run the repository's own checks outside the sandbox; --no-checks leaves them out",
} as const;

export const RELAX_OPTION = {
  type: 'string',
  requiresArg: true,
  describe: 'Allow reduced independence for this run, and say why',
} as const;

/** How a host agent declares what it can do. */
export const HOST_OPTIONS = {
  'fresh-agents': {
    type: 'boolean',
    default: false,
    describe: 'The host can start subagents with no inherited conversation',
  },
  'model-overrides': { type: 'boolean', default: false, describe: "The host can choose a subagent's model" },
  parallel: { type: 'boolean', default: false, describe: 'The host can have several subagents at work' },
  relax: RELAX_OPTION,
} as const;

/** The flags that `review` and `fix` share. */
export const REVIEW_OPTIONS = {
  base: BASE_OPTION,
  'trust-branch': TRUST_OPTION,
  checks: CHECKS_OPTION,
  wait: WAIT_OPTION,
  host: { type: 'boolean', default: false, describe: 'Print steps for a host agent, to follow with next and submit' },
  ...HOST_OPTIONS,
} as const;

interface LoopArguments {
  json: boolean;
  spec: string | undefined;
  base: string | undefined;
  develop: boolean | undefined;
  prd: boolean;
  'trust-branch': boolean;
  continue: boolean | undefined;
  hint: string | undefined;
}

interface ReviewArguments {
  base?: string;
  brief?: string;
  again?: boolean;
  trustBranch: boolean;
  host: boolean;
  freshAgents: boolean;
  modelOverrides: boolean;
  parallel: boolean;
  checks?: boolean;
  relax?: string;
}

/** The flags that `run` and `start` share. */
export function loopOptions(yargs: Argv<{ json: boolean }>): Argv<LoopArguments> {
  return yargs.positional('spec', SPEC_OR_PROGRAM_POSITIONAL).options({
    base: BASE_OPTION,
    'trust-branch': TRUST_OPTION,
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

export function loopRequest(args: LoopArguments, host: HostAbilities | null): Request {
  const { base, develop, prd, hint } = args;
  return {
    plan: { ...PRESETS.run, ...(!prd && { prd: null }) },
    base,
    develop,
    hint,
    host,
    continues: args.continue,
    trustBranch: args['trust-branch'],
  };
}

export function reviewRequest(plan: Plan, args: ReviewArguments): Request {
  const { base, brief, trustBranch, again, checks } = args;
  if (brief?.trim() === '') throw new UsageError('--brief needs a sentence or two on what the change is meant to do.');
  if (!args.host && (args.freshAgents || args.modelOverrides || args.parallel || args.relax !== undefined))
    throw new UsageError(
      '--fresh-agents, --model-overrides, --parallel and --relax describe a host. Add --host, or leave them out.',
    );
  return { plan, base, brief, trustBranch, again, checks, host: args.host ? hostOf(args) : null };
}

export function hostOf({
  freshAgents = false,
  modelOverrides = false,
  parallel = false,
  relax,
}: Partial<Omit<HostAbilities, 'relax'>> & { relax?: string }): HostAbilities {
  if (relax?.trim() === '') {
    throw new UsageError('--relax needs one reason, which the record of the run keeps.');
  }
  return { freshAgents, modelOverrides, parallel, relax: relax ?? null };
}
