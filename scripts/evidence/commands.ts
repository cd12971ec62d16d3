const INSPECTION = /^(?:! )?(?:[ef]?grep|rg|git|ls|wc|cat|head|(?:test|\[\[?) (?:! )?-[defsx])\s/;
const SENTENCE = /^(?:[^\s"'`$|&;<>()=-][^\s"'$|&;<>()=]* ){3}/;
const FUNCTION_WORD = /^(?:\S+ ){0,5}(?:the|that|an?|is|are|says|states|should|must|has|contains|mentions) /;
const STATIC_TOOL =
  /\b(?:(?:es|ox|py|golangci-)?lint|type-?check|check[:-]?types|types|mypy|pyright|ruff|flake8|biome|prettier|vet|clippy)\b|--noEmit/;
const TEST_COMMAND =
  /\b(?:npm|pnpm|yarn|bun|deno|turbo|nx|make|just|go|cargo|mvnw?|gradlew?|dotnet|swift|mix|playwright)\b[^|;&\n]* test\b|\b(?:ava|jest|vitest|mocha|pytest|unittest|tox|nox|ctest|rspec|phpunit|bats)\b(?![./-])/;

/** Whether a command starts a test runner, by the look of it. */
export function startsTests(command: string): boolean {
  return !onlyInspects(command) && TEST_COMMAND.test(command);
}

/** Whether a command reads the code without running or building it, as a linter does. */
export function onlyReads(command: string): boolean {
  return onlyInspects(command) || (STATIC_TOOL.test(command) && !/test|spec|build|[;&|\n]/.test(command));
}

/** Whether a command only looks at files, and so runs none of the project's code. */
export function onlyInspects(command: string): boolean {
  return !/\$\(/.test(command) && command.split(/&&|\n/).every((part) => INSPECTION.test(part.trim()));
}

/** Whether a model's text reads as a statement. A shell would run whatever such a statement quotes in backticks. */
export function readsAsProse(text: string): boolean {
  const line = text.replace(/^\s*(?:#.*\n\s*)*/, '').trim();
  if (/^\w+=/.test(line)) return false;
  return /^[A-Z`\P{ASCII}]/u.test(line) || (SENTENCE.test(line) && FUNCTION_WORD.test(line.split(/["'|&;]/)[0] ?? ''));
}

/** Whether `text` holds `name` whole, not as a part of a longer word or path. */
export function mentions(text: string, name: string): boolean {
  return new RegExp(`(?<![\\w.-])${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\\w-])`).test(text);
}

/** Whether a command names a file by its path, or as Python names a module. */
export function namesFile(command: string, path: string): boolean {
  return mentions(command, path) || (path.endsWith('.py') && mentions(command, path.slice(0, -3).replaceAll('/', '.')));
}
