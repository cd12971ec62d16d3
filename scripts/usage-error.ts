import { getSystemErrorMap } from 'node:util';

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

/** An error's message, or for one of the system a plain sentence in place of Node's code and the name of its call. */
export function describeError({ message, errno = 0, path }: NodeJS.ErrnoException): string {
  const [, cause] = getSystemErrorMap().get(errno) ?? [];
  if (!cause) return message;
  return `${path ? `Cannot use ${path}` : 'The system refused'}: ${cause}.`;
}
