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
