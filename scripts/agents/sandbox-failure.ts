/** How a sandbox reports that it could not start: bubblewrap on Linux, Codex's wrapper of it, and Seatbelt on macOS. */
const SANDBOX_ERROR = /^(?:bwrap|error building bubblewrap command|sandbox-exec): .*/;

export const SANDBOX_REMEDY =
  'On Linux, install bubblewrap and allow user namespaces; docs/install.md has the commands for Ubuntu 24.04. Inside a container or another sandbox, run Veriloop outside it.';

/** The `sandboxError` of a call after one more command has ended. It stays null once any command has run. */
export function sandboxErrorAfter(before: string | null | undefined, failed: boolean, output: string): string | null {
  return failed && before !== null ? findSandboxError(output) : null;
}

/** A sandbox that cannot start fails before the command prints anything, so only the start of the output counts. */
export function findSandboxError(output: string): string | null {
  return SANDBOX_ERROR.exec(output)?.[0] ?? null;
}
