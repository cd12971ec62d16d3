import { lstat, readFile } from 'node:fs/promises';
import { MAX_REPLY_BYTES } from '../../agents/launcher.ts';
import { redact } from '../../evidence/redact.ts';
import { InvalidReply } from '../../roles/role.ts';
import { ROLES } from '../../roles/roles.ts';
import { fingerprint } from '../../store/fingerprints.ts';
import { isJudge, reportsFault } from '../../workflow/assignment.ts';
import { EMPTY_REPLY, type Steps } from '../../workflow/steps.ts';
import type { Context } from '../context.ts';
import { briefContextOf } from './prepare.ts';

const MAX_KEPT_CHARACTERS = 8000;

export async function acceptReply(
  { assignment, call }: Steps['accept']['input'],
  context: Context,
): Promise<Steps['accept']['outcome']> {
  const briefContext = briefContextOf(call, context);
  let reply = '';
  try {
    reply = await readReply(briefContext.files.reply);
    if (reply.trim() === '') throw new InvalidReply(EMPTY_REPLY);
    if (call.retry && call.staged !== fingerprint(briefContext.files.staging)) {
      throw new InvalidReply('The staging directory changed during the format-only retry.');
    }
    return { valid: true, result: await ROLES[call.role].accept(reply, assignment, briefContext) };
  } catch (error) {
    if (!(error instanceof InvalidReply)) throw error;
    // A worker's words go no further than its own retry.
    if (!isJudge(call))
      return { valid: false, error: redact(error.message), words: '', admitsTrouble: error.admitsTrouble };
    const words = redact(reply).trim().slice(0, MAX_KEPT_CHARACTERS);
    return { valid: false, error: redact(error.message), words, admitsTrouble: reportsFault(reply) };
  }
}

async function readReply(file: string): Promise<string> {
  const stats = await lstat(file).catch(() => null);
  if (!stats?.isFile()) return '';
  if (stats.size > MAX_REPLY_BYTES) throw new InvalidReply(`The reply has more than ${MAX_REPLY_BYTES} bytes.`);
  return new TextDecoder().decode(await readFile(file));
}
