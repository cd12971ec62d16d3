/** A code block that its text cannot close. */
export function writeFence(language: string, value: string): string {
  const fence = ticksAround(value, 3);
  return `${fence}${language}\n${value}\n${fence}`;
}

/** A run of backticks longer than any in `code`. */
export function ticksAround(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}
