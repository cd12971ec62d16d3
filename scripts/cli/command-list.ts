import { FORMAT_NAMES } from '../report/formats.ts';

/** Each command's usage and purpose, or false to hide it. Its code is `commands/<name>.ts`, which loads only when it is called. */
export const COMMANDS: Record<string, string | false> = {
  'new <request>': 'Take a request to a verified commit, in a worktree of its own',
  'run [spec]': 'Run the loop unattended, or resume it',
  'review [specification]': 'Give one verdict on the current change',
  'fix [report]': 'Rework once, from the last verdict or a report',
  'check [specification]': 'Run the checks and guards; needs no model',
  'draft [document]': 'Write an unconfirmed IA.md',
  'confirm [spec]': 'Confirm a specification as it now reads',
  'status [program]': 'Show the current run and earlier ones',
  'report [run]': `Print a run or a verdict as ${FORMAT_NAMES.slice(0, -1).join(', ')} or ${FORMAT_NAMES.at(-1)}`,
  approve: 'Answer a pause that needs a person',
  'hint <text>': "Advise the current run's next worker",
  'accept <finding>': 'Accept a finding, so that it no longer blocks',
  abort: 'End the current run; its edits stay',
  'restore [tree]': 'Put the worktree back as a run found it',
  'start [spec]': 'Start the loop for a host agent',
  next: "Print a host agent's next step",
  'submit <step> [reply]': "Hand in a subagent's result",
  'validate [paths..]': 'Check records against their schemas and rules',
  install: "Put the skills where your agent's CLI finds them",
  doctor: 'Diagnose the set-up',
  demo: 'Watch a whole run with a scripted agent',
  background: false,
  hook: false,
};
