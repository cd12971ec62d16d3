import { realpath } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import { type FailureReader, failureReader } from './failure-reader.ts';
import { type JUnitResults, readJUnit, readJUnitFiles } from './junit.ts';
import { listSteps, type Step } from './steps.ts';
import { RUNNERS } from './table.ts';
import { tableReader } from './table-reader.ts';
import { addTo, emptyTally, type Tally } from './tally.ts';
import { tapReader } from './tap-reader.ts';
import { splitPackages } from './workspaces.ts';

const MAX_LINE_CHARACTERS = 500;
const LAUNCHER = /^(?:\w+=\S* |(?:np|bun)x |(?:pnpm|yarn|npm) exec |(?:uv|poetry) run |\S*python[\d.]* -m |\S*\/)*/;
/** With any of these, a runner may rightly print no summary that is known here. */
const CHANGES_OUTPUT =
  /[|>`]|\$\(|\s(?:-[RhVNQ]|-qq|--(?:(?:test-)?reporters?|json|version|help|list\w*|no-run|showConfig))\b/;
const UNKNOWN_FORMAT = /"stats":|"numPassedTests"|^[.sx]+ +\[100%\]$/;
/** How npm 11, npm 12, and pnpm, yarn and bun show the script that they run. */
const ECHO = /^(?:>|npm notice run|\$) (?!\S+@\S+ )(.+)$/;
/** Gradle leaves the reports of the last run in place of tests whose inputs are the same. */
const GRADLE_KEPT_TESTS = /^> Task \S*[tT]est UP-TO-DATE$/;
const GRADLE_REPORT = /\/build\/test-results\//;

export interface Recogniser {
  /** Gives a function that takes the chunks of one stream. */
  openStream(): (chunk: string) => void;
  end(): Promise<Recognised>;
}

export interface Recognised {
  /** Null where no test runner was recognised. Several runs add up. */
  tally: Tally | null;
  /** Undefined unless the command did all its work and these are all that failed. */
  failures?: string[];
}

/** Reads the output of one package of a workspace, or of the command itself. */
interface PackageReader {
  read(line: string, previous: string): void;
  end(): Tally[];
  failures?: FailureReader;
}

/** Counts the tests in a command's output and names its failures, a line at a time and in bounded memory. */
export function recogniseTests(command: string, cwd: string): Recogniser {
  const began = Date.now();
  const steps = listSteps(command, cwd);
  const splitter = splitPackages(steps);
  const root = packageReader(steps);
  const packages = new Map([['', root]]);
  const junit: JUnitResults = { tally: null, failed: [] };
  const flushes: (() => void)[] = [];
  let started = findStarted(command);
  let isUnknownFormat = false;
  let keptReports: RegExp | undefined;

  const openStream = (): ((chunk: string) => void) => {
    const previous = new Map<string, string>();
    const writeXml = readJUnit(junit);
    let unfinished = '';
    const read = (raw: string): void => {
      const [label, line] = splitter.split((raw.includes('\x1b') ? stripVTControlCharacters(raw) : raw).trimEnd());
      let reader = packages.get(label);
      if (!reader) {
        reader = packageReader();
        packages.set(label, reader);
      }
      const script = ECHO.exec(line)?.[1];
      if (script) {
        started ??= findStarted(script);
        reader.failures ??= failureReader(listSteps(script, null));
      }
      if (GRADLE_KEPT_TESTS.test(line)) keptReports = GRADLE_REPORT;
      isUnknownFormat ||= UNKNOWN_FORMAT.test(line);
      reader.read(line, previous.get(label) ?? '');
      previous.set(label, line);
    };
    flushes.push(() => read(unfinished));
    return (chunk) => {
      writeXml(chunk);
      const lines = (unfinished + chunk).split('\n').map((line) => line.slice(0, MAX_LINE_CHARACTERS));
      unfinished = lines.pop() ?? '';
      lines.forEach(read);
    };
  };

  const end = async (): Promise<Recognised> => {
    for (const flush of flushes) flush();
    const results = [...packages].map(([label, reader]) => ({ label, reader, tallies: reader.end() }));
    const tallies = results.flatMap((result) => result.tallies);
    // A runner that prints its results may write them to a report as well.
    if (tallies.length === 0 && !junit.tally) await readJUnitFiles(junit, cwd, began, keptReports);
    if (tallies.length === 0 && junit.tally) tallies.push(junit.tally);
    const total = addUp(tallies) ?? (started ? { ...emptyTally(started), isCutShort: true } : null);
    const tally = isUnknownFormat && total?.passed === 0 ? null : total;

    const named = results.slice(1).flatMap(({ label, reader, tallies }) => {
      // A script that runs before another has kept that one from running.
      const names = /[ :]pre[^ :]*$/.test(label) ? undefined : reader.failures?.end(addUp(tallies));
      return names ? [names.map((name) => `${label.replace(/[ :]\S+$/, '')} > ${name}`)] : [];
    });
    const ofPackages = named.length > 0 && named.length === splitter.countFailed() ? named.flat() : undefined;
    const failures = packages.size > 1 ? ofPackages : root.failures?.end(total, junit.failed);
    return { tally, failures: failures && (await makeStable(failures, cwd)) };
  };
  return { openStream, end };
}

/** Without `steps`, failures are read once the package's script has been shown. */
function packageReader(steps?: Step[]): PackageReader {
  const [tap, table] = [tapReader(), tableReader()];
  return {
    failures: steps && failureReader(steps),
    read(line, previous) {
      tap.read(line);
      table.read(line);
      this.failures?.read(line, previous);
    },
    end: () => [tap.end() ?? [], table.end()].flat(),
  };
}

function findStarted(command: string): string | undefined {
  if (CHANGES_OUTPUT.test(command)) return undefined;
  const programs = command.split(/&&|[;\n]/).map((part) => `${part.trim().replace(LAUNCHER, '')} `);
  const starts = (pattern: RegExp) => programs.some((text) => new RegExp(`^${pattern.source} `).test(text));
  return RUNNERS.find(({ program }) => program && starts(program))?.name;
}

function addUp(tallies: Tally[]): Tally | null {
  if (tallies.length === 0) return null;
  const total = emptyTally([...new Set(tallies.map(({ runner }) => runner))].join(', '));
  for (const tally of tallies) addTo(total, tally, tally.names);
  if (tallies.some(({ isRough }) => isRough)) total.isRough = true;
  return { ...total, isCutShort: false };
}

/** Takes out what differs between checkouts, and the places that a diagnostic's message may cite. */
async function makeStable(names: string[], cwd: string): Promise<string[]> {
  const real = await realpath(cwd).catch(() => cwd);
  const relative = (name: string) =>
    [`file://${real}/`, `${real}/`, `${cwd}/`].reduce((text, root) => text.replaceAll(root, ''), name);
  return names.map((name) => relative(name).replace(/\b((?:on|at|from) line) \d+(?:,? column \d+)?/g, '$1')).sort();
}
