import { appendFileSync, existsSync, readFileSync } from 'node:fs';

/** The values of an append-only file. A torn line is one that was never written. */
export function readLines<Value>(file: string): Value[] {
  return existsSync(file) ? parseLines(readFileSync(file)) : [];
}

/** Reads as `readLines` does, time and again, and parses only what was appended meanwhile. */
export function followLines<Value>(file: string): () => Value[] {
  let known = { bytes: Buffer.alloc(0), values: [] as Value[] };
  return () => {
    const all = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
    const bytes = all.subarray(0, all.lastIndexOf('\n') + 1);
    const { length } = known.bytes;
    if (!bytes.subarray(0, length).equals(known.bytes)) known = { bytes, values: parseLines(bytes) };
    else if (bytes.length > length)
      known = { bytes, values: [...known.values, ...parseLines<Value>(bytes.subarray(length))] };
    const last = parseLines<Value>(all.subarray(bytes.length));
    return last.length > 0 ? [...known.values, ...last] : known.values;
  };
}

export function appendLine(file: string, value: object): void {
  // The leading newline ends any line that a crash or a full disk left torn.
  appendFileSync(file, `\n${JSON.stringify(value)}\n`, { flush: true });
}

function parseLines<Value>(bytes: Buffer): Value[] {
  return bytes
    .toString()
    .split('\n')
    .flatMap((line) => {
      try {
        return line.startsWith('{') ? [JSON.parse(line)] : [];
      } catch {
        return [];
      }
    });
}
