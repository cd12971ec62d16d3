import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { chooseAgent, launcherFor } from '../agents/launchers.ts';
import { redactProse } from '../evidence/redact.ts';
import { ROLES } from '../roles/roles.ts';
import type { Call, Launched } from '../workflow/steps.ts';
import { cast } from './casting.ts';
import type { Context } from './context.ts';
import { deskOf } from './prepare.ts';

/** Launches a prepared call. The reply goes to a file, as a host's does, and never into the journal. */
export async function launchCall(call: Call, context: Context): Promise<Launched> {
  const { role, cwd, retry } = call;
  const { files } = deskOf(call, context);
  const settings = cast(context, role, call.first);
  const agent = chooseAgent(settings.agent ?? context.config.agent);
  await mkdir(dirname(files.log), { recursive: true });
  const { reply, ...transport } = await launcherFor(agent)({
    ...settings,
    agent,
    brief: await readFile(files.brief, 'utf8'),
    schema: ROLES[role].schema,
    cwd,
    staging: files.staging,
    task: files.task,
    retry,
    log: files.log,
    signal: context.signal,
    onActivity: context.onActivity,
  });
  await writeFile(files.reply, reply ?? '');
  return { ...redactProse(transport), at: new Date().toISOString() };
}
