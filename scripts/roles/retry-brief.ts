import { readFileSync } from 'node:fs';
import { redact } from '../evidence/redact.ts';
import { type SchemaName, schemaPath } from '../schema/names.ts';
import { callFiles } from '../store/call-files.ts';
import type { FormatRetry } from '../workflow/assignment.ts';
import { quote, quoteJson } from './brief-text.ts';
import type { Brief } from './role.ts';

const TO_WORKER =
  'You may shorten text, abbreviate `changed_files` to a few folders and cite artifacts that you already wrote; add no artifact. Keep every fact as it was; if essential evidence cannot fit, answer with status "blocked" and termination "invalid_result".';
const TO_JUDGE =
  'Keep every problem that your earlier reply states, in prose or otherwise, at the severity that it gave, and add none. If that reply shows that the work was not done, do not report it as done: a reviewer then lists the changed files in `unreviewed`, and a gate answers "blocked".';

/** The format-only retry. It tells an agent nothing but the schema, the error, the names it was given and what it said. */
export function retryBrief({ folder, error }: FormatRetry, schema: SchemaName): Brief {
  const earlier = callFiles(folder);
  const task = JSON.parse(readFileSync(earlier.task, 'utf8'));
  const { snapshot, independence, assertions } = task;
  const isWorker = schema === 'worker-result';
  return {
    sections: [
      '# Your reply could not be accepted',
      quote(error),
      `Send it again as one JSON object that fits the schema, with no prose or fence. Use no tool, edit nothing and delegate nothing. ${isWorker ? TO_WORKER : TO_JUDGE}`,
      `## Schema\n\n${quote(JSON.stringify(JSON.parse(readFileSync(schemaPath(schema), 'utf8'))), 'json')}`,
      isWorker ? null : `## From your brief\n\n${quoteJson({ snapshot, independence, assertions })}`,
      `## Your earlier reply\n\n${quote(redact(readFileSync(earlier.reply, 'utf8')))}`,
    ],
    task,
  };
}
