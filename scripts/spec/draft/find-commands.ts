import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../../usage-error.ts';
import { readBlocks } from '../blocks.ts';
import { locateFaults } from '../fault.ts';
import { isShell } from '../fences.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { readSource } from '../source.ts';

const CHECKING_TASK = /^(test|e2e|check|verify|lint|type-?check|build)([:_-](?!.*(watch|fix))[\w:-]+)?$/;
const PACKAGE_MANAGERS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun' };
const TEST_RUNNERS = {
  'Cargo.toml': 'cargo test',
  'go.mod': 'go test ./...',
  'pytest.ini': 'python -m pytest',
  'conftest.py': 'python -m pytest',
  'pom.xml': 'mvn test',
  gradlew: './gradlew test',
};

/** The commands that the repository itself offers for checking a change, its tests first. None is run. */
export function findCommands(root: string): string[] {
  const runners = Object.entries(TEST_RUNNERS).flatMap(([file, command]) =>
    existsSync(join(root, file)) ? command : [],
  );
  const pytest = readIfPresent(root, 'pyproject.toml').includes('pytest') ? ['python -m pytest'] : [];
  const targets = readIfPresent(root, 'Makefile').match(/^[\w-]+(?=:(?!=))/gm) ?? [];
  const make = targets.filter((name) => CHECKING_TASK.test(name)).map((name) => `make ${name}`);
  const rank = (command: string): number => Number(!/test($| )/.test(command));
  return [...new Set([...packageScripts(root), ...make, ...runners, ...pytest])].sort((a, b) => rank(a) - rank(b));
}

function packageScripts(root: string): string[] {
  const manager = Object.entries(PACKAGE_MANAGERS).find(([file]) => existsSync(join(root, file)))?.[1] ?? 'npm';
  try {
    const names = Object.keys(JSON.parse(readIfPresent(root, 'package.json') || '{}').scripts ?? {});
    return names
      .filter((name) => CHECKING_TASK.test(name))
      .map((name) => `${manager} run ${name}`.replace(/(?<=npm) run(?= test$)/, ''));
  } catch (error) {
    throw new UsageError(`package.json cannot be read: ${(error as Error).message}. Repair it, then draft again.`);
  }
}

function readIfPresent(root: string, name: string): string {
  const file = join(root, name);
  return existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';
}

/** spec-kit keeps a feature's commands in a quickstart.md beside its specification. */
export function findQuickstartCommands(root: string, document: string): string[] {
  const path = join(dirname(document), 'quickstart.md');
  if (!existsSync(resolve(root, path))) return [];
  return locateFaults(path, () => readBlocks(splitFrontMatter(readSource(root, path))))
    .flatMap((block) => (block.type === 'code' && isShell(block.language) ? block.value.split('\n') : []))
    .filter((line) => /^\s*[^#\s]/.test(line));
}
