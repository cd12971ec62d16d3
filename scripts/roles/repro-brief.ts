import { readPackage } from '../evidence/declared-checks/package-scripts.ts';
import { openProject, type Project } from '../evidence/declared-checks/project.ts';
import { pythonCommand } from '../evidence/declared-checks/python.ts';
import { redact } from '../evidence/redact.ts';
import type { Target } from '../workflow/facts.ts';
import { quote } from './brief-text.ts';
import type { BriefContext } from './role.ts';

const MAX_LISTED_CHECKS = 20;
const REQUEST = `## Show each fault with a command

Give a \`repro\` for every critical or major finding about behaviour. You do not run it. The controller does, on the change and on the base, and the user runs it again after a fix.

- It runs in bash, from the root of a throw-away copy of this checkout, in a sandbox with no network. The project's installed dependencies are there, even if you cannot see them here. Nothing more can be installed.
- It is self-contained: it carries its own script, as a heredoc for example, and writes any file that it needs. Begin with a command, not a comment, and use relative paths.
- It calls the real code with your trigger and asserts the right result, so it exits non-zero while the fault is there, and 0 once it is fixed. A command that fails for any other reason, or that only searches the source, shows nothing. Copy the imports from an existing test.
- A finding about a document, a rule or a weak test needs none. Report a fault that no command can show all the same.`;

/** Asks a reviewer, who cannot run code, for commands, and says how code runs here so that they work unseen. */
export async function reproSection({ candidate }: Target, { repository, contract }: BriefContext): Promise<string> {
  const project = await openProject(repository, candidate);
  const ways = [await describeNode(project), describeOthers(project)].flat();
  const checks = [...new Set(contract.criteria.flatMap(({ command }) => command ?? []))].slice(0, MAX_LISTED_CHECKS);
  return [
    REQUEST,
    ways.length > 0 && `How code runs here:\n\n${ways.map((way) => `- ${way}`).join('\n')}`,
    checks.length > 0 &&
      `The controller runs these checks in the same way:\n\n${quote(redact(checks.join('\n')), 'sh')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function describeNode(project: Project): Promise<string[]> {
  if (!project.paths.some((path) => /(?:^|\/)package\.json$|^[^/]+\.[cm]?js$/.test(path))) return [];
  const { manifest } = await readPackage(project, '');
  const modules = manifest.type === 'module' ? 'an ES module' : 'CommonJS';
  const packages = project.hasInstalled('node_modules')
    ? 'Packages are in `node_modules`'
    : 'The root has no `node_modules`';
  const node = `Node ${process.version}. By the root's package.json, a \`.js\` file is ${modules}. ${packages}. \`node --input-type=module <<'EOF'\` can import either kind, by a path such as \`./src/a.js\`.`;
  const hasTypeScript = project.paths.some((path) => /(?<!\.d)\.[cm]?tsx?$/.test(path));
  return hasTypeScript ? [node, describeTypeScript(project)] : [node];
}

function describeTypeScript({ hasInstalled }: Project): string {
  const find = (tools: string[]): string | undefined => tools.find((tool) => hasInstalled(`node_modules/.bin/${tool}`));
  const [loader, runner] = [find(['tsx', 'jiti']), find(['vitest', 'jest'])];
  if (loader) return `TypeScript: write \`repro.ts\` in the root, then run \`node_modules/.bin/${loader} ./repro.ts\`.`;
  if (runner)
    return `TypeScript: write a test file beside the existing ones, named as they are, then run \`node_modules/.bin/${runner} FILE\`.`;
  return 'TypeScript: no loader such as tsx is installed, so load or build it as the test script in package.json does.';
}

function describeOthers(project: Project): string[] {
  const has = (pattern: RegExp): boolean => project.paths.some((path) => pattern.test(path));
  return [
    has(/\.py$/) && `Python: \`${pythonCommand(project)} - <<'EOF'\` imports this checkout's code.`,
    has(/(?:^|\/)go\.mod$/) &&
      "Go: write `repro_test.go` in the package's folder, with that package's name and no unused import, then run `go test -run '^TestRepro$' ./FOLDER`.",
    has(/(?:^|\/)Cargo\.toml$/) &&
      "Rust: write the crate's `tests/repro.rs`, then run `cargo test --offline --test repro`.",
    has(/^(?:pom\.xml|build\.gradle(?:\.kts)?)$/) &&
      'Maven or Gradle: write a test class beside the existing ones, then run that class alone, with `--offline`.',
  ].filter((way) => way !== false);
}
