import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Usage } from '../../agents/launcher.ts';
import { chooseAgent, launcherFor } from '../../agents/launchers.ts';
import { redact, redactProse } from '../../evidence/redact.ts';
import { readReport } from '../../roles/reply.ts';
import { ROLES } from '../../roles/roles.ts';
import type { SchemaName } from '../../schema/names.ts';
import { outcomesOf } from '../../workflow/events.ts';
import type { Call, Launched } from '../../workflow/steps.ts';
import type { Context } from '../context.ts';
import { findObstacle, resolveRole } from '../role-settings.ts';
import { briefContextOf } from './prepare.ts';

/** Launches a prepared call. The reply goes to a file, as a host's does, and never into the journal. */
export async function launchCall(call: Call, context: Context): Promise<Launched> {
  const { role, cwd, retry } = call;
  const { files } = briefContextOf(call, context);
  const settings = resolveRole(context, role, call);
  const agent = chooseAgent(settings.agent ?? context.config.agent);
  // A resume may have read the config again.
  const obstacle = findObstacle(context, settings);
  if (obstacle) return { status: 'setup', message: obstacle, costMicros: 0, at: new Date().toISOString() };

  const { schema } = ROLES[role];
  await mkdir(dirname(files.log), { recursive: true });
  const { reply, ...transport } = await launcherFor(agent)({
    ...settings,
    agent,
    brief: await readFile(files.brief, 'utf8'),
    schema,
    cwd,
    staging: files.staging,
    task: files.task,
    retry,
    spent: spentIn(retry?.session ?? null, context),
    log: files.log,
    signal: context.signal,
    onActivity: (text) => context.onActivity(redact(text)),
    isWhole: (text) => fitsSchema(schema, text),
  });
  await writeFile(files.reply, reply ?? '');
  return { ...redactProse(transport), at: new Date().toISOString() };
}

function spentIn(session: string | null, { events }: Context): Usage {
  const calls = outcomesOf(events, 'launch').filter((call) => call.session === session);
  const sum = (amount: (call: Usage) => number | undefined): number =>
    calls.reduce((total, call) => total + (amount(call) ?? 0), 0);
  return {
    costMicros: sum(({ costMicros }) => costMicros),
    tokens: { input: sum(({ tokens }) => tokens?.input), output: sum(({ tokens }) => tokens?.output) },
  };
}

function fitsSchema(schema: SchemaName, reply: string): boolean {
  try {
    readReport(schema, reply);
    return true;
  } catch {
    return false;
  }
}
