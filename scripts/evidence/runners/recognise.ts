import { stripVTControlCharacters } from 'node:util';
import { RUNNERS } from './table.ts';
import { tableReader } from './table-reader.ts';
import { addTo, emptyTally, type Tally } from './tally.ts';
import { tapReader } from './tap-reader.ts';

const MAX_LINE_CHARACTERS = 500;
const LAUNCHER = /^(?:\w+=\S* |npx |(?:pnpm|yarn|npm) exec |(?:uv|poetry) run |\S*python[\d.]* -m |\S*\/)*/;
/** With any of these, a runner may rightly print no summary that is known here. */
const CHANGES_OUTPUT =
  /[|>`]|\$\(|\s(?:-R|-h|-V|-qq|--(?:(?:test-)?reporters?|json|version|help|list\w*|no-run|showConfig))\b/;
const UNKNOWN_FORMAT = /<testsuite|"stats":|"numPassedTests"|^[.sx]+ +\[100%\]$/;

export interface Recogniser {
  /** Gives a function that takes the chunks of one stream. */
  openStream(): (chunk: string) => void;
  /** Null where no test runner was recognised. Several runs add up. */
  end(): Tally | null;
}

/** Counts the tests in a command's output, a line at a time and in bounded memory. */
export function recogniseTests(command: string): Recogniser {
  const readers = [tapReader(), ...RUNNERS.map(tableReader)];
  const unfinished: string[] = [];
  let started = findStarted(command);
  let isUnknownFormat = false;
  const read = (raw: string): void => {
    const line = stripVTControlCharacters(raw).trimEnd();
    // npm and pnpm echo the script that they run.
    if (line.startsWith('> ')) started ??= findStarted(line.slice(2));
    isUnknownFormat ||= UNKNOWN_FORMAT.test(line);
    for (const reader of readers) reader.read(line);
  };
  return {
    openStream() {
      const index = unfinished.push('') - 1;
      return (chunk) => {
        const lines = (unfinished[index] + chunk).split('\n').map((line) => line.slice(0, MAX_LINE_CHARACTERS));
        unfinished[index] = lines.pop() ?? '';
        lines.forEach(read);
      };
    },
    end() {
      unfinished.forEach(read);
      const tallies = readers.flatMap((reader) => reader.end() ?? []);
      const total = emptyTally([...new Set(tallies.map(({ runner }) => runner))].join(', ') || (started ?? ''));
      for (const tally of tallies) addTo(total, tally, tally.names);
      if (tallies.some(({ isRough }) => isRough)) total.isRough = true;
      if (isUnknownFormat && total.passed === 0) return null;
      return total.runner === '' ? null : { ...total, isCutShort: tallies.length === 0 };
    },
  };
}

function findStarted(command: string): string | undefined {
  if (CHANGES_OUTPUT.test(command)) return undefined;
  const programs = command.split(/&&|[;\n]/).map((part) => `${part.trim().replace(LAUNCHER, '')} `);
  const starts = (pattern: RegExp) => programs.some((text) => new RegExp(`^${pattern.source} `).test(text));
  return RUNNERS.find(({ program }) => program && starts(program))?.name;
}
