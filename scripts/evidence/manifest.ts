import { mentions } from './commands.ts';

/** The parts of a package.json that decide how tests run. */
export interface Manifest {
  scripts?: Record<string, string>;
  [key: string]: unknown;
}

const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'tap', 'c8', 'nyc', 'eslintConfig', 'xo', 'standard'];
/** What `npm init` writes, and the like. It tests nothing, so there is nothing to preserve. */
const PLACEHOLDER = /^(?:(?:echo [^&;|]*|exit \d|true|false)(?:&&|;|$)\s*)*$/;

export function parseManifest(text: string | null): Manifest | null {
  try {
    const parsed = JSON.parse(text ?? 'null');
    return typeof parsed === 'object' ? parsed : null;
  } catch {
    return null;
  }
}

/** The scripts that the commands call, directly or through one another, as names and texts. */
export function findCalledScripts(commands: string[], manifests: Manifest[]): [string, string][] {
  const scripts = manifests.flatMap(({ scripts }) => Object.entries(scripts ?? {}));
  const called = new Set<[string, string]>();
  const callers = commands.map((command) => command.replace(/\bnpm (t|tst)\b/, 'npm test'));
  for (const caller of callers) {
    if (!/\b(npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp])\b|node --run/.test(caller)) continue;
    for (const script of scripts) {
      const [name, text] = script;
      const spellings = [name, name.replace(/^(pre|post)/, ''), name.replace(/:[^:]+$/, ':*')];
      if (
        called.has(script) ||
        !spellings.some(
          (spelling) => spelling && mentions(caller.replace(/:(?=\w)/g, '_'), spelling.replace(/:(?=\w)/g, '_')),
        )
      )
        continue;
      called.add(script);
      callers.push(String(text));
    }
  }
  return [...called];
}

/** `onto`, with the called scripts and the runner settings of `from`. Null where that changes nothing. */
export function graftManifest(onto: Manifest, from: Manifest, called: string[], isRestoring: boolean): string | null {
  const grafted: Manifest = { ...onto, scripts: { ...onto.scripts } };
  for (const key of RUNNER_KEYS) grafted[key] = from[key];
  for (const name of called) {
    const text = from.scripts?.[name];
    // A new script has no version on the base to go back to. A new hook goes, since it alters the script that it wraps.
    const wrapsOld =
      /^(pre|post)/.test(name) && !PLACEHOLDER.test(from.scripts?.[name.replace(/^(pre|post)/, '')] ?? '');
    if (isRestoring && PLACEHOLDER.test(text ?? '') && !wrapsOld) continue;
    Object.assign(grafted.scripts ?? {}, { [name]: text });
  }
  const parts = (manifest: Manifest) => [
    RUNNER_KEYS.map((key) => manifest[key]),
    called.map((name) => manifest.scripts?.[name]),
  ];
  return JSON.stringify(parts(grafted)) === JSON.stringify(parts(onto))
    ? null
    : `${JSON.stringify(grafted, null, 2)}\n`;
}
