import { expect, test } from 'vitest';
import { findCommands, findQuickstartCommands } from '../../../scripts/spec/draft/find-commands.ts';
import { folderWith } from '../samples.ts';

const scripts = JSON.stringify({ scripts: { lint: 'a', deploy: 'b', 'test:watch': 'c', 'lint:fix': 'd', test: 'e' } });

test.each([
  [{ 'package.json': scripts }, ['npm test', 'npm run lint']],
  [{ 'package.json': `\uFEFF${scripts}`, 'pnpm-lock.yaml': '' }, ['pnpm test', 'pnpm run lint']],
  [{ Makefile: 'build:\n\tcc\ninstall:\n\tcp\ntest: build\n\t./t\n' }, ['make test', 'make build']],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'conftest.py': '' }, ['python -m pytest']],
  [{ 'go.mod': '' }, ['go test ./...']],
  [{}, []],
])('offers the checking commands of %j, tests first', (files, commands) => {
  expect(findCommands(folderWith(files))).toEqual(commands);
});

test('names a package.json that is broken', () => {
  expect(() => findCommands(folderWith({ 'package.json': '{' }))).toThrow('package.json cannot be read');
});

test('offers the commands of a quickstart beside the document', () => {
  const root = folderWith({ 'specs/quickstart.md': '```bash\n# Try it\nnode cli.js totals\n```\n```json\n{}\n```\n' });
  expect(findQuickstartCommands(root, 'specs/spec.md')).toEqual(['node cli.js totals']);
});
