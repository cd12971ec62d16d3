const MAX_NAMED = 3;

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A value as one word of a command that a person will type. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_./:@=+-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The first `limit` items and, where that is not all, one that stands for the rest. */
export function firstFew(items: string[], limit: number, rest = `and ${items.length - limit} more`): string[] {
  return items.length > limit ? [...items.slice(0, limit), rest] : items;
}

/** Such as `a, b and 3 more`. */
export function nameSome(names: string[], limit = MAX_NAMED): string {
  return names.slice(0, limit).join(', ') + (names.length > limit ? ` and ${names.length - limit} more` : '');
}

/** At most `width` characters, of which the last is `…` where some were cut. */
export function clip(text: string, width: number): string {
  if (text.length <= width) return text;
  const characters = [...text];
  if (characters.length <= width) return text;
  return width < 1 ? '' : `${characters.slice(0, width - 1).join('')}…`;
}
