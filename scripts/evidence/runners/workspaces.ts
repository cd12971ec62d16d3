import { hidesChecks } from './failure-reader.ts';
import type { Step } from './steps.ts';

const MAX_PACKAGES = 1000;
const RUNS_PACKAGES =
  /(?:^|[\s/])(?:turbo |pnpm (?:.* )?(?:-r|--recursive|--filter|-F)\b|yarn workspaces |bun (?:.* )?(?:--filter|-F|--workspaces)\b|npm .*(?:-ws?|--workspaces?)\b)/;
/** The first line of a package's output under pnpm, turbo and yarn. The group that matches is its prefix. */
const ANNOUNCEMENT =
  /^(?:(\S+ [\w:.-]+)(?=\$ )|(\S+:\S+): (?=cache (?:miss|hit|bypass))|(\[\S+\]): (?=Process started$))/;
const PREFIX = /^(\S+?(?: \S+?)??):(?: |$)/;
/** bun announces nothing. */
const BUN_PREFIX = /^\S+ (?:pre|post)?(?:test|lint|check|typecheck)/;
/** npm prints no prefix, and runs one package after another. */
const NPM_HEADING = /^(?:>|npm notice run) (@?[^\s@]+)@\S+ (\S+)$/;
/** Each group has one package that failed, or their number. */
const FAILED_PACKAGES = /^(?:npm (?:error|ERR!) +(?:in )?workspace:? (\S+)|Failed: +(\S+#.+)|Summary: (\d+) fails)/;

/** Tells apart the packages of a workspace, whose lines may be mixed. */
export interface PackageSplitter {
  /** The package that a line belongs to, or '' for none, and the line without its prefix. */
  split(line: string): [string, string];
  /** How many packages failed. Null unless the command shows that, and has run every package. */
  countFailed(): number | null;
}

export function splitPackages(steps: Step[]): PackageSplitter {
  const known = new Set<string>();
  const uses = (program: RegExp) => steps.some(({ text }) => program.test(text) && RUNS_PACKAGES.test(text));
  const [isBun, isNpm] = [uses(/\bbun /), uses(/\bnpm /)];
  let current = '';
  let failed = 0;
  const admit = (label: string): string =>
    known.size < MAX_PACKAGES || known.has(label) ? known.add(label) && label : '';
  return {
    split(line) {
      const announced = ANNOUNCEMENT.exec(line);
      if (announced)
        return [admit(announced[1] ?? announced[2] ?? announced[3] ?? ''), line.slice(announced[0].length)];
      if (isBun || known.size > 0) {
        const [prefix = '', label = ''] = PREFIX.exec(line) ?? [];
        if (known.has(label) || (isBun && BUN_PREFIX.test(label))) return [admit(label), line.slice(prefix.length)];
      }
      const heading = isNpm && NPM_HEADING.exec(line);
      if (heading) current = admit(`${heading[1]} ${heading[2]}`);
      const failure = FAILED_PACKAGES.exec(line);
      if (failure) failed += Number(failure[3] ?? (failure[1] ?? failure[2] ?? '').split(', ').length);
      return [current, heading ? '' : line];
    },
    countFailed() {
      const last = steps.at(-1)?.text ?? '';
      const goesOn = /\bnpm |--no-bail|--continue(?:=always)?(?: |$)/.test(last) && RUNS_PACKAGES.test(last);
      const isAlone = !steps.slice(0, -1).some((step) => hidesChecks(step) || RUNS_PACKAGES.test(step.text));
      return goesOn && isAlone ? failed : null;
    },
  };
}
