import { childEnvironment } from '../workspace/environment.ts';

const CREDENTIAL =
  /(^|_)((API|ACCESS|SECRET|PRIVATE)?KEY|\w*TOKEN|SECRET|\w*PASSWORD|PASSWD|PASS|PAT|AUTH|CREDENTIALS?)(_|$)/i;
/** Git refuses to start without the keys that `GIT_CONFIG_COUNT` announces. */
const LOOKS_LIKE_ONE = /^GIT_CONFIG_KEY_/;
/** GitHub and the clouds serve models too. */
const MODEL_PROVIDER =
  /_API_?KEY$|^(ANTHROPIC|CLAUDE|OPENAI|CODEX|OPENCODE|OPENROUTER|GEMINI|GOOGLE|AZURE|AWS|HF|GH|GITHUB|COPILOT)_/i;
const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/;

export function isCredential(name: string): boolean {
  return CREDENTIAL.test(name) && !LOOKS_LIKE_ONE.test(name);
}

/** A user's check keeps what a suite may need, such as a database's password. `kept` names model credentials to keep. */
export function checkEnvironment(cwd: string, kept: string[]): NodeJS.ProcessEnv {
  return environmentWithout(cwd, (name) => isCredential(name) && MODEL_PROVIDER.test(name) && !kept.includes(name));
}

/** A command that a model wrote gets no credential at all. */
export function probeEnvironment(cwd: string): NodeJS.ProcessEnv {
  return environmentWithout(cwd, (name, value) => isCredential(name) || URL_WITH_PASSWORD.test(value));
}

function environmentWithout(cwd: string, isWithheld: (name: string, value: string) => boolean): NodeJS.ProcessEnv {
  const allowed = Object.entries(childEnvironment(cwd)).filter(([name, value = '']) => !isWithheld(name, value));
  // Under NODE_TEST_CONTEXT, which an outer node:test sets, an inner one runs nothing and exits 0.
  return { ...Object.fromEntries(allowed), CI: '1', NODE_TEST_CONTEXT: undefined };
}
