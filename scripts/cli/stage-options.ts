import type { StageRequest } from '../engine/start/stage.ts';
import { UsageError } from '../usage-error.ts';
import { shellWord } from '../wording.ts';
import { HOST_OPTIONS, hostOf } from './host-options.ts';
import { BASE_OPTION, WAIT_OPTION } from './shared-options.ts';

/** The flags that `review` and `fix` share. */
export const STAGE_OPTIONS = {
  base: BASE_OPTION,
  'trust-branch': {
    type: 'boolean',
    default: false,
    describe: "Use the branch's own config, ledger, prompt file and specification",
  },
  wait: WAIT_OPTION,
  host: { type: 'boolean', default: false, describe: 'Print steps for a host agent, to follow with next and submit' },
  ...HOST_OPTIONS,
} as const;

interface StageArguments {
  base?: string;
  brief?: string;
  again?: boolean;
  trustBranch: boolean;
  host: boolean;
  freshAgents: boolean;
  modelOverrides: boolean;
  relax?: string;
}

/** `target` is the specification to review, or the report to fix. */
export function stageRequest(
  mode: StageRequest['mode'],
  target: string | undefined,
  args: StageArguments,
): StageRequest {
  const { base, brief = null, trustBranch, again = false, freshAgents } = args;
  if (brief?.trim() === '') throw new UsageError('--brief needs a sentence or two on what the change is meant to do.');
  if (!args.host && (freshAgents || args.modelOverrides || args.relax !== undefined))
    throw new UsageError(
      '--fresh-agents, --model-overrides and --relax describe a host. Add --host, or leave them out.',
    );

  const shared = [trustBranch && '--trust-branch', args.host && '--host', freshAgents && '--fresh-agents'];
  const measured = base ? ['--base', base] : [];
  const typed = (...words: (string | false | undefined)[]): string =>
    ['veriloop', ...words, ...shared].flatMap((word) => (word ? shellWord(word) : [])).join(' ');
  const reviewed = [mode !== 'fix' && target, ...measured, brief !== null && `--brief=${brief}`];
  const commands = {
    again:
      mode === 'fix' ? typed('fix', target, ...measured) : typed('review', ...reviewed, mode === 'auto' && '--fix'),
    review: typed('review', ...reviewed),
    fix: typed('fix'),
  };
  const spec = mode === 'fix' ? undefined : target;
  return { mode, spec, base, brief, trustBranch, again, commands, host: args.host ? hostOf(args) : null };
}
