import type { FileChange } from '../workflow/facts.ts';
import { diffText, streamDiff } from '../workspace/diff.ts';
import { parseDiff } from '../workspace/parse-diff.ts';
import { changedFiles } from '../workspace/trees.ts';
import { isCode, isJudgingSetting, isRunnerConfig, isTestCase, matchAny } from './paths.ts';
import { redact } from './redact.ts';
import { altersOldTests, type ChangeSource, findTestChanges, type TestChange } from './test-changes.ts';

/** An added line that can make a check green without making the code right. */
export interface SuspiciousLine {
  title: string;
  file: string;
  line: number;
  /** The words that gave it away. */
  text: string;
}

export const PATCHES_ASSERTIONS = 'The change alters an assertion library';

const MAX_SENTENCES = 20;
/** A longer line is minified, and would make the search slow. */
const MAX_LINE_CHARACTERS = 500;
const MAX_QUOTED_CHARACTERS = 80;
const SIGNS = [
  {
    title: 'The change silences a checker',
    isSoughtInTests: false,
    pattern:
      /(?<=(?:\/\/|\/\*|#)\s*)(?:@ts-(?:ignore|nocheck|expect-error)|(?:es|ox)lint-disable[\w-]*|(?:biome|deno-lint)-ignore|(?:istanbul|[cv]8) ignore|(?:type|pyright): *ignore|mypy: *ignore-errors|noqa|pylint: *disable|pragma: *no cover|nolint|nosec)|#!?\[allow\([^)]*\)|@SuppressWarnings/,
  },
  {
    title: PATCHES_ASSERTIONS,
    isSoughtInTests: true,
    pattern:
      /(?:\b(?:assert|expect|chai|Assertion|pytest|TestCase)|['"](?:node:)?assert(?:\/strict)?['"]\))(?:\.\w+|\[[^\]]+\])+ *=(?![=>])|\bglobal(?:This)?\.(?:expect|assert|it|test) *=(?!=)|\b(?:Object\.(?:assign|defineProperty)|setattr)\((?:assert|expect|pytest|(?:unittest\.)?TestCase)\b/,
  },
  {
    title: 'The source asks whether it is under test',
    isSoughtInTests: false,
    pattern:
      /\b(?:JEST_WORKER_ID|NODE_TEST_CONTEXT|PYTEST_CURRENT_TEST|PYTEST_VERSION|env\.VITEST\w*|__vitest_\w+)|typeof (?:global(?:This)?\.)?(?:it|describe|jest|expect|vi) *[!=]=|\bglobal(?:This)?\.(?:it|describe|jest|expect)\b(?! *=[^=])|NODE_ENV *[!=]==? *['"]test['"]|\btesting\.Testing\(\)|Lookup\("test\.|(?:sys\.modules|argv|require\.cache|execArgv).*(?:\b(?:pytest|unittest|mocha|jest|vitest)|--test)\b|['"](?:pytest|unittest)['"].* in sys\.(?:modules|argv)/,
  },
];

/** What a reviewer should look at twice, a sentence each. It reads the change, and runs nothing. */
export async function findSuspiciousEdits(source: ChangeSource): Promise<string[]> {
  const { repository, target, contract } = source;
  const changes = await changedFiles(repository, target.base, target.candidate);
  const mayChange = matchAny(contract.scope.testsThatMayChange);
  const sentences = (await findSuspiciousLines(source, changes)).map(
    ({ title, file, line, text }) => `${title}: ${JSON.stringify(text)} at ${file}:${line}.`,
  );
  for (const test of (await findTestChanges(source, changes)).filter(altersOldTests)) {
    if (!mayChange(test.path)) sentences.push(...(await describeTestChange(source, test)));
  }
  const rest = sentences.length - MAX_SENTENCES;
  return rest > 0 ? [...sentences.slice(0, MAX_SENTENCES), `There are ${rest} more such edits.`] : sentences;
}

/** A line that was only moved, or whose sign was already on the line that it replaces, is not new. */
export async function findSuspiciousLines(
  { repository, target }: ChangeSource,
  changes: FileChange[],
): Promise<SuspiciousLine[]> {
  const paths = changes.map(({ path }) => path).filter((path) => isCode(path) && !isJudgingSetting(path));
  const added: SuspiciousLine[] = [];
  const removed: string[] = [];
  for await (const piece of streamDiff(repository, target.base, target.candidate, { paths, context: 0 })) {
    for (const { isAdded, ...found } of findSigns(piece)) {
      if (isAdded) added.push(found);
      else removed.push(found.text);
    }
  }
  return added
    .filter(({ text }) => !removed.includes(text) || removed.splice(removed.indexOf(text), 1).length === 0)
    .map((each) => ({ ...each, text: redact(each.text).slice(0, MAX_QUOTED_CHARACTERS) }));
}

function* findSigns(diff: string): Iterable<SuspiciousLine & { isAdded: boolean }> {
  for (const { header, hunks } of parseDiff(diff)) {
    const [, file = ''] = /^\+\+\+ "?b\/(.*?)"?\t?$/m.exec(header) ?? /^--- "?a\/(.*?)"?\t?$/m.exec(header) ?? [];
    const isTest = isTestCase(file) || isRunnerConfig(file);
    const signs = SIGNS.filter(({ isSoughtInTests }) => isSoughtInTests || !isTest);
    for (const { text, newStart } of hunks) {
      let line = newStart - 1;
      for (const each of text.split('\n').slice(1)) {
        const isAdded = each.startsWith('+');
        if (isAdded) line++;
        for (const { title, pattern } of signs) {
          const sign = pattern.exec(each.slice(0, MAX_LINE_CHARACTERS))?.[0];
          if (sign) yield { title, file, line, text: sign, isAdded };
        }
      }
    }
  }
}

/** A test that only gained lines is ordinary work. */
async function describeTestChange(
  { repository, target }: ChangeSource,
  { path, kind, status }: TestChange,
): Promise<string[]> {
  if (kind !== 'test') return [`${path} decides what the checks accept, and was ${status}.`];
  if (status === 'deleted') return [`The test file ${path} was deleted or moved.`];
  const diff = await diffText(repository, target.base, target.candidate, { paths: [path], context: 0 });
  const hunks = [...parseDiff(diff)].flatMap((file) => file.hunks);
  const count = hunks.reduce((sum, { oldLines }) => sum + oldLines, 0);
  return count > 0
    ? [`In the test file ${path}, ${count === 1 ? 'an old line was' : `${count} old lines were`} changed or removed.`]
    : [];
}
