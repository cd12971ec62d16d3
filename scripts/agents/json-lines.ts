import { MAX_REPLY_BYTES } from './launcher.ts';

/** Room for the longest reply, escaped, and twice in one event. */
const MAX_LINE_LENGTH = 8 * MAX_REPLY_BYTES;

/**
 * Takes chunks of JSON Lines in bounded memory. A line that is no object is skipped. One that is too long arrives as
 * an empty object, so that a reader knows that it has missed something.
 */
export function readJsonLines(onEvent: (event: object) => void): (chunk: string) => void {
  let line: string | null = '';
  return (chunk) => {
    for (const [index, piece] of chunk.split('\n').entries()) {
      if (index > 0) {
        const event = line === null ? {} : parseObject(line);
        if (event) onEvent(event);
        line = '';
      }
      line = line === null || line.length + piece.length > MAX_LINE_LENGTH ? null : line + piece;
    }
  };
}

function parseObject(line: string): object | null {
  try {
    return line.startsWith('{') ? JSON.parse(line) : null;
  } catch {
    return null;
  }
}
