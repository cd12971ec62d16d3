import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import sax from 'sax';
import { NODE_WHOLE_FILE } from './table.ts';
import { countTest, emptyTally, MAX_NAMES, type Tally, type TestStatus } from './tally.ts';

const ROOT = /<testsuites?[\s>]/;
const ROOT_CHARACTERS = '<testsuites '.length;
/** Anything deeper is other output that happens to hold the tag. */
const MAX_DEPTH = 100;
const STARTS_AS_REPORT = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<testsuites?[\s>]/s;
const STATUS_TAGS: Record<string, TestStatus> = { failure: 'failed', error: 'failed', skipped: 'skipped' };
/** What Maven and Gradle call a class that could not be set up. */
const WHOLE_CLASS = /^(?:|initializationError|executionError|classMethod)$/;
/** A build copies test data, which may hold reports, into the last three. */
const SKIPPED_FOLDERS = ['node_modules', '.git', '.venv', 'venv', 'test-classes', 'resources', 'fixtures'];

/** The tests of any number of JUnit XML documents. */
export interface JUnitResults {
  /** Null until a document has ended. */
  tally: Tally | null;
  /** Each as its class and title. */
  failed: string[][];
}

/** Gives a function that takes the chunks of a stream, and adds the reports among them to `results`. */
export function readJUnit(results: JUnitResults): (chunk: string) => void {
  let write: ((text: string) => boolean) | null = null;
  let carried = '';
  return (chunk) => {
    const text = write ? chunk : carried + chunk;
    carried = (carried + chunk).slice(-ROOT_CHARACTERS);
    const start = write ? 0 : text.search(ROOT);
    if (start < 0) return;
    write ??= openParser(results);
    if (!write(text.slice(start))) write = null;
  };
}

/** Adds the reports under `cwd` that were written since a time. `kept` matches older ones that still hold. */
export async function readJUnitFiles(results: JUnitResults, cwd: string, since: number, kept?: RegExp): Promise<void> {
  const { default: glob } = await import('fast-glob');
  const ignore = SKIPPED_FOLDERS.map((name) => `**/${name}/**`);
  const options = { cwd, ignore, dot: true, absolute: true, followSymbolicLinks: false, suppressErrors: true };
  for (const path of glob.sync('**/*.xml', options)) {
    const stats = await stat(path).catch(() => null);
    if ((stats?.mtimeMs ?? 0) <= since && !kept?.test(path)) continue;
    // A report that cannot be read leaves its tests out, and a count that falls is a finding.
    await readReport(results, path).catch(() => {});
  }
}

async function readReport(results: JUnitResults, path: string): Promise<void> {
  let write: ((chunk: string) => void) | undefined;
  for await (const chunk of createReadStream(path, 'utf8')) {
    if (!write && !STARTS_AS_REPORT.test(chunk)) return;
    write ??= readJUnit(results);
    write(chunk);
  }
}

/** Gives a function that takes text, and says whether a report is still open. */
function openParser(results: JUnitResults): (text: string) => boolean {
  const parser = sax.parser(false, { lowercase: true });
  const tally = results.tally ?? emptyTally('JUnit XML');
  let test = { title: '', suite: '', status: 'passed' as TestStatus };
  let depth = 0;
  parser.onopentagstart = () => depth++;
  parser.onerror = () => parser.resume();
  parser.onopentag = ({ name, attributes }) => {
    const { name: title = '', classname: suite = '' } = attributes as Record<string, string>;
    if (name === 'testcase') test = { title, suite, status: 'passed' };
    else if (test.status !== 'skipped' && Object.hasOwn(STATUS_TAGS, name))
      test.status = STATUS_TAGS[name] ?? test.status;
  };
  parser.onclosetag = (name) => {
    if (--depth === 0 && name.startsWith('testsuite')) results.tally = tally;
    if (name !== 'testcase') return;
    const { title, suite, status } = test;
    if (WHOLE_CLASS.test(title) || NODE_WHOLE_FILE.test(title)) tally.broken += Number(status === 'failed');
    else countTest(tally, status, title.replace(/^.* > |\(\)$/g, ''));
    if (status === 'failed' && results.failed.length < MAX_NAMES)
      results.failed.push([suite, title.replace(/\(\)$/, '')]);
  };
  return (text) => {
    parser.resume().write(text);
    return depth > 0 && depth < MAX_DEPTH;
  };
}
