/** Bad usage, specification or config. The command exits 2, and the message names the cause and the remedy. */
export class UsageError extends Error {}

/** What `read` gives, or null where it throws a `UsageError`. */
export function unlessRefused<Result>(read: () => Result): Result | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof UsageError) return null;
    throw error;
  }
}
