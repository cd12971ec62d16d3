import type { Criterion } from '../workflow/contract.ts';
import { Fault } from './fault.ts';
import { type Phrase, unquote } from './phrase.ts';

const MAX_EXIT_CODE = 255;
const QUOTED = /`+|"[^"]+"|“[^”]+”/g;
const CLAUSE = new RegExp(
  [
    String.raw`(?<exit>(?:exits?(?:[ -]with)?(?:[ -](?:code|status))?(?: is)?\s?[:=]?\s*|^(?=\d))(?:\d+|\x60+))`,
    '(?<contains>(?:(?:the )?output )?(?:contains|includes|prints):?)',
    `(?<quoted>${QUOTED.source})`,
    String.raw`(?<success>passes|pass|succeeds|success)\b`,
    String.raw`and\b|[\s,;.]`,
  ].join('|'),
  'giy',
);

/** Reads `exit 2, output contains "text"`. Any other wording is refused, since nothing could enforce it. */
export function readExpectation(phrases: Phrase[]): Criterion['expect'] {
  let exit: number | null = null;
  const contains: string[] = [];
  for (const phrase of phrases) {
    let read = 0;
    let listsOutput = false;
    let awaitsText = false;
    for (const { 0: clause, index, groups = {} } of phrase.prose.matchAll(CLAUSE)) {
      const written = phrase.text.slice(index, index + clause.length);
      if (groups.quoted && !listsOutput) break;
      if (groups.quoted) contains.push(unquote(written));
      if (groups.exit || groups.success) exit = readExit(groups.exit ? written : '0', exit, phrase.line);
      listsOutput ||= Boolean(groups.contains);
      awaitsText = Boolean(groups.contains) || (awaitsText && !groups.quoted);
      read = index + clause.length;
    }
    if (read < phrase.prose.length || awaitsText) throw unreadable(phrase.line);
  }
  return { exit: exit ?? 0, contains };
}

function readExit(written: string, earlier: number | null, line: number): number {
  const exit = Number(/^[^\d`]*`?(\d+)`?$/.exec(written)?.[1]);
  if (!(exit <= MAX_EXIT_CODE))
    throw new Fault(line, `an exit code is a number from 0 to ${MAX_EXIT_CODE}. Which one is expected?`);
  if (earlier !== null && earlier !== exit)
    throw new Fault(line, `both exit ${earlier} and exit ${exit} are expected. Which is right?`);
  return exit;
}

function unreadable(line: number): Fault {
  return new Fault(
    line,
    'which exit code or output is expected? Write it as "Expect: exit 2, output contains `text`", or move prose to "Assert:".',
  );
}
