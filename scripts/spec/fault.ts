import { UsageError } from '../usage-error.ts';

/** What is wrong at one line of a document. `locateFaults` adds the document's path. */
export class Fault extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

export function locateFaults<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Fault ? new UsageError(`${path}:${error.line}: ${error.message}`) : error;
  }
}
