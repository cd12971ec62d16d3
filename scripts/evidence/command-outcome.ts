import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CommandRun, FileChange, Outcome } from '../workflow/facts.ts';
import { mentions } from './commands.ts';
import { isSandboxRefusal } from './sandbox.ts';

const CANNOT_START = [126, 127];
const LOAD_ERRORS = [
  /^(?:\w*Error.*: )?(?:Cannot find (?:module|package)|Could not find|Failed to load url|Unknown file extension) /m,
  /^(?:E +)?(?:ModuleNotFoundError|ImportError|IndentationError): |: can't open file |: No module named /m,
  /^ReferenceError: \w+ is not defined in ES module scope/m,
  /^(?:\S*sh|\S*\.probes\/\S+): .*(?:syntax error|unexpected EOF|cannot open|can't open)/im,
  /^FAIL\s.*\[(?:build|setup) failed\]|^error: could not compile /m,
];
const SYNTAX_ERROR = /^(?:E +)?SyntaxError: (?!.*(?:does not provide an export|Named export))/m;
const PYTHON_PLACE = /^E? +File "(.*)", line \d+(, in )?/gm;
const LOADER_FRAME = /\bnode:|node_modules\/@?(?:babel|jest|esbuild|swc|tsx|ts-node|typescript|vite)/;

/** The files of the change, by whether the tree that a command ran on has them. */
export interface ChangedFiles {
  present: string[];
  absent: string[];
}

export function sortChanges(changes: FileChange[], missing: FileChange['status']): ChangedFiles {
  const paths = (isAbsent: boolean) =>
    changes.filter(({ status }) => (status === missing) === isAbsent).map(({ path }) => path);
  return { present: paths(false), absent: paths(true) };
}

/** A model's command that could not start says nothing of the change, unless a file of the change is what failed to load. */
export function outcomeOfCommand(
  { exitCode, timedOut, output }: CommandRun,
  cwd: string,
  changed: ChangedFiles,
): Outcome {
  if (exitCode === 0) return 'pass';
  if (timedOut || isSandboxRefusal(output)) return 'blocked';
  const complaints = output
    .split('\n')
    .filter((line) => /not found|No such file/.test(line) || LOAD_ERRORS.some((pattern) => pattern.test(line)));
  const failsToLoad = LOAD_ERRORS.some((pattern) => pattern.test(output)) || failsToParse(output);
  if (!CANNOT_START.includes(exitCode ?? 0) && !failsToLoad) return 'fail';
  const isMissed = (path: string) =>
    complaints.some((line) => mentions(line.replaceAll(cwd, '').replaceAll('.', ' '), moduleOf(path)));
  return changed.absent.some(isMissed) || changed.present.some((path) => isLocated(output, cwd, path))
    ? 'fail'
    : 'blocked';
}

/** Whether a SyntaxError is about a program's own text. Running code throws them too, as `JSON.parse` and `ast.parse` do. */
function failsToParse(output: string): boolean {
  const at = output.search(SYNTAX_ERROR);
  if (at < 0) return false;
  const [before, after] = [output.slice(0, at), output.slice(at)];
  const [, file, inFunction] = [...before.matchAll(PYTHON_PLACE)].at(-1) ?? [];
  // Python calls both its `-c` argument and a text that running code parses `<string>`, or the like.
  if (file) return !inFunction && !(file.startsWith('<') && /^(?:Traceback|E ) /m.test(before));
  const thrower = /^\s+at .*/m.exec(after)?.[0];
  return thrower ? LOADER_FRAME.test(thrower) : /^\s*\^+\s*$/m.test(before);
}

function moduleOf(path: string): string {
  return posix.parse(path.replace(/\/(?:index|__init__)\.\w+$/, '')).name.replaceAll('.', ' ');
}

/** A probe's own import line may be quoted too, so only an absolute path or a place in the file counts. */
function isLocated(output: string, cwd: string, path: string): boolean {
  const absolute = posix.join(cwd, path);
  const isPlace = (line: string) =>
    line.replace(/^\.\//, '').startsWith(`${path}:`) && /^[^:]+: ?(?:line )?\d/.test(line);
  return (
    mentions(output, absolute) || mentions(output, pathToFileURL(absolute).href) || output.split('\n').some(isPlace)
  );
}
