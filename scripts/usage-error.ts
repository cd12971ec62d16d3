/** Bad usage, specification or config. The command exits 2, and the message names the cause and the remedy. */
export class UsageError extends Error {}
