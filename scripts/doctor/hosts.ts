import { HOSTS } from '../agents/known-hosts.ts';
import type { HostProbe } from '../agents/probe.ts';
import type { Diagnosis } from './diagnosis.ts';

/** A broken agent CLI is a failure only where a run would launch it. */
export function diagnoseHost({ name, path, version, missingFlags }: HostProbe, isNeeded: boolean): Diagnosis {
  const status = isNeeded ? 'fail' : 'warn';
  const remedy = `npm i -g ${HOSTS[name].package}@latest`;
  if (!path && !isNeeded) return { name, status: 'ok', detail: 'not installed, and not needed' };
  if (!path) return { name, status, detail: 'The config names it, and it is not on PATH.', remedy };
  if (!version) return { name, status, detail: `${path} does not start.`, remedy };
  if (missingFlags.length > 0) {
    return { name, status, detail: `${version} lacks ${missingFlags.join(', ')}, which a run passes.`, remedy };
  }
  return { name, status: 'ok', detail: `${version} at ${path}` };
}
