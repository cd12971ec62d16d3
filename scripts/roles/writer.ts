import { readFile } from 'node:fs/promises';
import { redactProse } from '../evidence/redact.ts';
import { callFiles } from '../store/call-files.ts';
import type { WriterAssignment } from '../workflow/assignment.ts';
import { guidance, quote } from './brief-text.ts';
import { changeBrief } from './change-brief.ts';
import { citationProblems } from './citations.ts';
import { readReport, refuseProblems } from './reply.ts';
import type { RoleDefinition } from './role.ts';

const REPLY_FORMAT = `## Your reply

One JSON object, with each chapter as a Markdown string without its heading:

{"chapters": {"what_it_is": "", "who_uses_it": "", "problem": "", "what_it_does": "", "how_it_is_used": "", "how_it_works": "", "non_functional": "", "limits": ""}}`;

export const writer: RoleDefinition<WriterAssignment> = {
  schema: 'prd-result',
  place: 'reading',
  async brief({ target, refused }, context) {
    const change = await changeBrief(target, context);
    return {
      sections: [
        '# You are the writer',
        `Describe what now exists in ${context.cwd}. Only read and search: change no file.`,
        guidance('run-review-loop', 'write'),
        ...change.sections,
        refused && (await refusedDraft(refused)),
        REPLY_FORMAT,
      ],
      task: change.task,
    };
  },
  async accept(reply, { target }, context) {
    const { report } = readReport('prd-result', reply);
    refuseProblems(await citationProblems(report, context.repository, target.candidate));
    return redactProse(report);
  },
};

async function refusedDraft({ folder, error }: NonNullable<WriterAssignment['refused']>): Promise<string> {
  const draft = await readFile(callFiles(folder).reply, 'utf8').catch(() => '');
  return `## A draft that was refused\n\nCorrect it and send all of it again.\n\n${quote(error)}\n\n${quote(draft)}`;
}
