import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import glob from 'fast-glob';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { nodesOf } from '../report/reading.ts';

const SKILLS = fileURLToPath(new URL('../../skills', import.meta.url));
const KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];
const MAX_SKILL_BYTES = 4096;
const MAX_LOOP_SKILL_BYTES = 2800;
const PASTED_INTO_BRIEFS = [
  'veriloop/references/method.md',
  'veriloop/references/second.md',
  'veriloop/references/gate.md',
  'apply-review-findings/references/method.md',
  'run-review-loop/references/develop.md',
  'run-review-loop/references/write.md',
];

const read = (...path: string[]) => readFileSync(resolve(SKILLS, ...path), 'utf8');
const linksIn = (markdown: string) => nodesOf(markdown).flatMap((node) => ('url' in node ? [node.url] : []));

describe.each(readdirSync(SKILLS))('%s', (name) => {
  const folder = join(SKILLS, name);

  test('has valid Agent Skills front matter', () => {
    const frontMatter = parse(/^---\n(.*?)\n---\n/s.exec(read(name, 'SKILL.md'))?.[1] ?? '');
    expect(KEYS).toEqual(expect.arrayContaining(Object.keys(frontMatter)));
    expect(frontMatter.name).toBe(name);
    expect(name).toMatch(/^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/);
    expect(frontMatter.description).toMatch(/^.{1,1024}$/s);
  });

  test("takes little of a host's context", () => {
    const limit = name === 'run-review-loop' ? MAX_LOOP_SKILL_BYTES : MAX_SKILL_BYTES;
    expect(Buffer.byteLength(read(name, 'SKILL.md'))).toBeLessThanOrEqual(limit);
  });

  test('links only to files in its own folder, which is all that an installer copies', () => {
    const targets = glob
      .sync('**/*.md', { cwd: folder, absolute: true })
      .flatMap((file) => linksIn(read(file)).map((url) => resolve(dirname(file), url.replace(/#.*/, ''))));
    expect(targets.filter((target) => relative(folder, target).startsWith('..') || !existsSync(target))).toEqual([]);
  });

  test('holds nothing that a host would substitute or run on loading', () => {
    expect(read(name, 'SKILL.md')).not.toMatch(/\$\d|\s!`/);
  });
});

test.each(PASTED_INTO_BRIEFS)('%s fits inside a brief, with no top heading and no link', (path) => {
  const depths = nodesOf(read(path)).flatMap((node) => (node.type === 'heading' ? [node.depth] : []));
  expect(Math.min(...depths)).toBe(2);
  expect(linksIn(read(path))).toEqual([]);
});
