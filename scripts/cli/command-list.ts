/** Each command's usage and purpose. Its code is `commands/<name>.ts`, which loads only when it is called. */
export const COMMANDS: Record<string, string> = {
  'run [spec]': 'Run the loop unattended, or resume it',
  'start [spec]': 'Start the loop for a host agent, and print the first step',
  next: "Print a host agent's next step",
  'submit <step> [reply]': "Hand in a subagent's result, and print the next step",
  'confirm [spec]': 'Confirm a specification as it now reads',
  status: 'Show the current run',
  abort: 'End the current run; its edits stay',
  approve: 'Answer a pause that needs a person',
  'validate [paths..]': 'Check records against their schemas and rules',
  demo: 'Watch a whole run with a scripted agent; needs no account',
};
