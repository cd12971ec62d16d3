import { expect, test } from 'vitest';
import { findQuickstartCommands } from '../../../scripts/spec/draft/draft.ts';
import { folderWith } from '../samples.ts';

test('offers the commands of a quickstart beside the document', () => {
  const root = folderWith({ 'specs/quickstart.md': '```bash\n# Try it\nnode cli.js totals\n```\n```json\n{}\n```\n' });
  expect(findQuickstartCommands(root, 'specs/spec.md')).toEqual(['node cli.js totals']);
});
