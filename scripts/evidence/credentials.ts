import { childEnvironment } from '../workspace/environment.ts';

export function isCredential(name: string): boolean {
  return /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)(_|$)/i.test(name);
}

/** The environment of a check or a probe. `kept` names the credentials that it may have. */
export function commandEnvironment(cwd: string, kept: string[]): NodeJS.ProcessEnv {
  const allowed = Object.entries(childEnvironment(cwd)).filter(([name]) => !isCredential(name) || kept.includes(name));
  return { ...Object.fromEntries(allowed), CI: '1' };
}
