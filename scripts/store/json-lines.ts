import { appendFileSync, existsSync, readFileSync } from 'node:fs';

/** The values of an append-only file. A torn line is one that was never written. */
export function readLines<Value>(file: string): Value[] {
  if (!existsSync(file)) return [];
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line) => {
      try {
        return line.startsWith('{') ? [JSON.parse(line)] : [];
      } catch {
        return [];
      }
    });
}

export function appendLine(file: string, value: object): void {
  // The leading newline ends any line that a crash or a full disk left torn.
  appendFileSync(file, `\n${JSON.stringify(value)}\n`, { flush: true });
}
