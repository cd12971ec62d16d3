import { childEnvironment } from '../workspace/environment.ts';

/** An agent CLI sets these for its commands. A new agent that inherited them would act as part of that session. */
const NESTING_MARKERS = [
  /^(CLAUDECODE|CLAUDE_(PID|EFFORT)|AI_AGENT)$/,
  /^CLAUDE_CODE_(CHILD_SESSION|SESSION_ID|SESSION_ATTENDED|ENTRYPOINT|EXECPATH|SSE_PORT|MESSAGING_\w+)$/,
  /^CODEX_(THREAD_ID|SESSION_ID|TOOL_CALL_ID|VERSION|CI|SANDBOX|SANDBOX_NETWORK_DISABLED)$/,
  /^(OPENCODE|OPENCODE_PID|AGENT)$/,
  /^GEMINI_CLI(_IN_SHELL|_TRUST_WORKSPACE)?$/,
];

/** The user's environment, logins included, for an agent that starts afresh in `cwd`. */
export function agentEnvironment(cwd: string): NodeJS.ProcessEnv {
  const variables = Object.entries(childEnvironment(cwd));
  return Object.fromEntries(variables.filter(([name]) => !NESTING_MARKERS.some((marker) => marker.test(name))));
}
