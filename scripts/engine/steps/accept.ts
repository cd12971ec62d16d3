import { lstat, readFile } from 'node:fs/promises';
import { MAX_REPLY_BYTES } from '../../agents/launcher.ts';
import { redact } from '../../evidence/redact.ts';
import { InvalidReply } from '../../roles/role.ts';
import { ROLES } from '../../roles/roles.ts';
import { fingerprint } from '../../store/fingerprints.ts';
import type { Steps } from '../../workflow/steps.ts';
import type { Context } from '../context.ts';
import { briefContextOf } from './prepare.ts';

export async function acceptReply(
  { assignment, call }: Steps['accept']['input'],
  context: Context,
): Promise<Steps['accept']['outcome']> {
  const briefContext = briefContextOf(call, context);
  try {
    const reply = await readReply(briefContext.files.reply);
    if (reply.trim() === '') return { valid: false, error: 'The reply is empty.', empty: true, admitsTrouble: false };
    if (call.retry && call.staged !== fingerprint(briefContext.files.staging)) {
      throw new InvalidReply('The staging directory changed during the format-only retry.');
    }
    return { valid: true, result: await ROLES[call.role].accept(reply, assignment, briefContext) };
  } catch (error) {
    if (!(error instanceof InvalidReply)) throw error;
    return { valid: false, error: redact(error.message), empty: false, admitsTrouble: error.admitsTrouble };
  }
}

async function readReply(file: string): Promise<string> {
  const stats = await lstat(file).catch(() => null);
  if (!stats?.isFile()) return '';
  if (stats.size > MAX_REPLY_BYTES) throw new InvalidReply(`The reply has more than ${MAX_REPLY_BYTES} bytes.`);
  return new TextDecoder().decode(await readFile(file));
}
