import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Arm } from './trial.ts';

/** One sentence, and a reply format that says which findings block. The reviewer may run what it likes. */
export const plainArm: Arm = {
  async begin({ folder, root }) {
    const brief = join(folder, 'brief.md');
    writeFileSync(
      brief,
      `Review this change against this spec. The change is the uncommitted work in ${root}, new files included, and the spec is IA.md there. Look at no other folder.

Write your findings to ${join(folder, 'reply.json')} as \`[{"title": "...", "trigger": "...", "blocking": true or false}]\`, where blocking means that it must be fixed before a merge. Then end with the word "done" alone.
`,
    );
    return { role: 'plain', brief, cwd: root };
  },
  submit: async () => null,
  blocks({ folder }) {
    const findings: { title: string; trigger: string; blocking: boolean }[] = JSON.parse(
      readFileSync(join(folder, 'reply.json'), 'utf8'),
    );
    return findings.filter(({ blocking }) => blocking).map(({ title, trigger }) => ({ by: 'plain', title, trigger }));
  },
};
