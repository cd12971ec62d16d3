import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import glob from 'fast-glob';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { packPath } from '../scripts/pack.ts';
import { findProblems } from '../scripts/schema/validate.ts';
import { parseContract } from '../scripts/spec/parse.ts';
import { BIN } from './fixtures/loop.ts';

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const nodes = glob
  .sync(['*.md', 'docs/*.md', 'skills/*/SKILL.md'], { cwd: packPath('') })
  .flatMap((page) => flatten(fromMarkdown(readFileSync(packPath(page), 'utf8'))).map((node) => ({ page, ...node })));
const fences = (language) => nodes.filter(({ type, lang }) => type === 'code' && lang === language);

test('every link between pages leads to a file, and to a heading that is there', () => {
  const anchor = ({ children }) =>
    flatten({ children })
      .map(({ value = '' }) => value)
      .join('')
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = nodes.filter(({ page, url }) => {
    if (!url || /^https?:/.test(url)) return false;
    const [file, fragment] = url.split('#');
    const target = file ? join(dirname(page), file) : page;
    const hasHeading = nodes.some(
      (node) => node.page === target && node.type === 'heading' && anchor(node) === fragment,
    );
    return !existsSync(packPath(target)) || (fragment && !hasHeading);
  });
  expect(broken.map(({ page, url }) => `${page}: ${url}`)).toEqual([]);
});

test('the example configs and specifications are valid', () => {
  const configs = fences('json').filter(({ value }) => !value.includes('"matrix"'));
  const specs = fences('markdown').filter(({ value }) => value.includes('## Goal'));
  expect([configs.length, specs.length]).not.toContain(0);
  for (const { page, value } of configs) expect(findProblems('config', JSON.parse(value)), page).toEqual([]);
  for (const { page, value } of specs) expect(parseContract(value, page).criteria).not.toEqual([]);
});

test('every command and flag that a page or a skill gives exists', async () => {
  const lines = [...nodes.filter(({ type }) => type === 'inlineCode'), ...fences('sh')].flatMap(({ value }) =>
    value.split('\n'),
  );
  const byCommand = new Map();
  for (const [, command, rest] of lines.map((line) => line.match(/^veriloop ([a-z]+)([^#]*)/)).filter(Boolean)) {
    byCommand.set(command, [...(byCommand.get(command) ?? []), ...(rest.match(/--[a-z-]+/g) ?? [])]);
  }
  expect(byCommand.size).toBeGreaterThan(15);
  for (const [command, flags] of byCommand) {
    const { stdout } = await execa(BIN, [command, '--help']);
    if (command !== 'completion') expect(stdout).toMatch(new RegExp(`^veriloop ${command}`));
    for (const flag of flags) expect(stdout, command).toContain(flag.replace('--no-', '--'));
  }
});
