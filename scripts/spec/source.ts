import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../usage-error.ts';
import { locateFaults } from './fault.ts';
import { checkSize } from './limits.ts';

/** The text of a document, with its BOM and line ends as they are. */
export function readSource(root: string, path: string): string {
  const file = resolve(root, path);
  if (!existsSync(file)) {
    throw new UsageError(
      `${path} does not exist. Write one with \`veriloop draft "what you want"\`, or ask your agent to use the draft-spec skill.`,
    );
  }
  const stats = statSync(file);
  if (!stats.isFile()) throw new UsageError(`${path} is not a file. Name the document itself.`);
  locateFaults(path, () => checkSize(stats.size));
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new UsageError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return bytes.toString();
}
