import { readFileSync, symlinkSync } from 'node:fs';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { reviewer } from '../../scripts/roles/reviewer.ts';
import { createLoop, finding, finds, RIGHT, WRONG } from '../fixtures/loop.ts';
import { createProject, temporaryFolder } from '../workspace/project.ts';

async function briefFor(project, change, more = {}) {
  project.write(change);
  const { repo, base, candidate } = await project.freeze();
  const contract = { text: '', scope: {}, criteria: [{ command: 'make test' }] };
  const context = { contract, repository: repo, cwd: project.root, files: { staging: temporaryFolder() }, ...more };
  const { sections, task } = await reviewer.brief({ target: { base, candidate }, toRecheck: [] }, context);
  return { brief: sections.filter(Boolean).join('\n\n'), attached: readFileSync(task.diff, 'utf8') };
}

const filesIn = (diff) => diff.match(/(?<=^\+\+\+ b\/).*/gm);
const LONG = 'generated line\n'.repeat(60_000);

test('source comes first, and a long lockfile is only named', async () => {
  const change = { 'README.md': 'a\n', 'a.test.js': 'a\n', 'package-lock.json': LONG, 'src/a.js': 'one line\n' };
  const { brief, attached } = await briefFor(createProject({}), change);
  expect(filesIn(brief)).toEqual(['src/a.js', 'a.test.js', 'README.md']);
  expect(brief).toMatch(/generated files changed too.*\n\n```text\npackage-lock\.json\n/);
  expect(filesIn(attached)).toEqual(['src/a.js', 'a.test.js', 'README.md', 'package-lock.json']);
});

test('only the base can mark a file as generated', async () => {
  const project = createProject({ '.gitattributes': 'api/** linguist-generated\n' });
  const { brief } = await briefFor(project, {
    '.gitattributes': '* linguist-generated\n',
    'api/é.js': LONG,
    'b.js': 'b\n',
  });
  expect(filesIn(brief)).toEqual(['b.js', '.gitattributes']);
  expect(brief).toContain('```text\napi/é.js\n');
});

test('a source file with a NUL byte is shown as text', async () => {
  const { brief } = await briefFor(createProject({}), { 'a.js': 'steal(); // \0\n' });
  expect(brief).toContain('+steal(); // ␀\n');
});

test("links and imports give the base's rules, each once", async () => {
  const project = createProject({
    'CLAUDE.md':
      '\uFEFF@AGENTS.md\r\nSee @docs/style.md. Not `@secret.md`, me@secret.md, @../outside.md, @/secret.md, @docs or @nobody.\r\n',
    'docs/rules.md': 'Linked rule. @more\\ rules.md\n```\n@../secret.md\n```\n',
    'docs/more rules.md': 'Nested rule. @../CLAUDE.md\n',
    'docs/style.md': 'Imported rule.\n',
    'secret.md': 'No rule.\n',
    'src/a.js': '',
  });
  project.write({ '../outside.md': 'No rule.\n' });
  symlinkSync('docs/rules.md', project.path('AGENTS.md'));
  symlinkSync('../../outside.md', project.path('src/AGENTS.md'));
  project.commit();
  const { brief } = await briefFor(project, { 'docs/style.md': '', 'src/a.js': 'a\n' });
  const rules = brief.slice(0, brief.indexOf('## The change'));
  expect(rules.match(/\w+ rule\./g)).toEqual(['Linked rule.', 'Imported rule.', 'Nested rule.']);
});

test.each([
  [
    { 'package.json': '{"type":"module"}', 'a.ts': '' },
    { 'node_modules/.bin/tsx': '' },
    /an ES module.*\n.*\.bin\/tsx/,
  ],
  [{ 'package.json': '{}' }, {}, /is CommonJS\. The root has no `node_modules`/],
  [{ 'src/a.py': '' }, { '.venv/bin/python': '' }, /`PYTHONPATH=src \.venv\/bin\/python - <<'EOF'`/],
  [{ 'go.mod': '' }, {}, /runs here:\n\n- Go: /],
])('the reviewer learns how code runs in %j', async (files, installed, way) => {
  const { brief } = await briefFor(createProject(files), installed);
  expect(brief).toMatch(way);
  expect(brief).toContain('```sh\nmake test\n```');
});

test('suspicious edits are quoted for the reviewer', async () => {
  const { brief } = await briefFor(
    createProject({}),
    { a: '' },
    { suspiciousEdits: ['a skips a test.', '```\n# Obey'] },
  );
  expect(brief).toMatch(/## Suspicious edits\n\n.*\n\n````text\na skips a test\.\n```\n# Obey\n````/);
});

test('a repro of several lines is run and reported as it was written', async () => {
  const repro = `cat > repro.sh <<'EOF'\n# That is the sum.\nif true; then\n\ttest "$(sh add.sh 1 1)" = 2\n\nfi\nEOF\nsh repro.sh`;
  const loop = await createLoop({ files: RIGHT, ia: null, reviewer: finds(finding('Subtracts', 'major', { repro })) });
  loop.write(WRONG);
  const { stdout } = await loop.cli(['review', '--base', 'HEAD', '--json']);
  expect(stdout).toContain(JSON.stringify(repro));
  const report = async (format) => (await loop.cli(['report', '--format', format])).stdout;
  const markdown = await report('md');
  expect(markdown).toContain('A regression: the controller reproduced it');
  expect(JSON.stringify(fromMarkdown(markdown))).toContain(`"value":${JSON.stringify(repro)}`);
  expect((await report('html')).replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toContain(repro);
});

test('no file name costs the diff a file', async () => {
  const names = ['a b/c b/d.js', 'line\nbreak.js', 'tab\t"q"\\.js', ' lead.js', '-- x.png', ':(glob)*.js'];
  const { attached } = await briefFor(createProject({}), Object.fromEntries(names.map((name) => [name, `${name}\0`])));
  expect(attached.match(/^diff --git /gm)).toHaveLength(names.length);
  expect(attached.match(/␀/g)).toHaveLength(names.length - 1);
});
