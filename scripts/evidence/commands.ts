const INSPECTION = /^(?:! )?(?:[ef]?grep|rg|git|ls|wc|cat|head|(?:test|\[\[?) (?:! )?-[defsx])\s/;
const SENTENCE = /^(?:[^\s"'`$|&;<>()=-][^\s"'$|&;<>()=]* ){3}/;
const FUNCTION_WORD = /^(?:\S+ ){0,5}(?:the|that|an?|is|are|says|states|should|must|has|contains|mentions) /;

/** Whether a command only looks at files, and so runs none of the project's code. */
export function onlyInspects(command: string): boolean {
  return !/\$\(/.test(command) && command.split(/&&|\n/).every((part) => INSPECTION.test(part.trim()));
}

/** Whether a model's text reads as a statement. A shell would run whatever such a statement quotes in backticks. */
export function readsAsProse(text: string): boolean {
  const line = text.trim();
  if (/^\w+=/.test(line)) return false;
  return /^[A-Z`\P{ASCII}]/u.test(line) || (SENTENCE.test(line) && FUNCTION_WORD.test(line.split(/["'|&;]/)[0] ?? ''));
}

/** Whether `text` holds `name` whole, not as a part of a longer word or path. */
export function mentions(text: string, name: string): boolean {
  return new RegExp(`(?<![\\w.-])${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\\w-])`).test(text);
}
