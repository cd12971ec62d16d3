import {
  type ClientContext,
  client,
  PROTOCOL_VERSION,
  type PromptRequest,
  RequestError,
  type SessionUpdate,
  type Stream,
  type ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import type { CallEnding } from '../agent-cli.ts';
import { httpEnding, setupEnding } from '../call-endings.ts';
import { type Launch, MAX_REPLY_BYTES } from '../launcher.ts';
import { isAllowed } from './permissions.ts';

/** What the agent has reported so far. `ending` stays absent if the connection closes first. */
export interface Conversation {
  reply: string;
  denied: string[];
  session?: string;
  costMicros?: number;
  ending?: CallEnding;
}

const LOGIN_REQUIRED = -32000;
const MESSAGE_CHARACTERS = 400;

/** Gives the agent its brief in a new session, answers its requests by the role, and fills in `said`. */
export async function converse(stream: Stream, launch: Launch, said: Conversation): Promise<void> {
  // A request for permission may name only the id of a call that was announced earlier.
  const announced = new Map<string, ToolCallUpdate>();
  const { agent } = client({ name: 'veriloop' })
    .onNotification('session/update', ({ params: { update } }) => {
      if (update.sessionUpdate === 'tool_call') {
        announced.set(update.toolCallId, { ...update, content: null });
        launch.onActivity(update.title);
      }
      Object.assign(said, readUpdate(update, said));
    })
    .onRequest('session/request_permission', ({ params: { toolCall, options } }) => {
      const call = { ...announced.get(toolCall.toolCallId), ...toolCall };
      // An answer for always could be saved in the user's settings.
      const allow = isAllowed(call, launch) && options.find(({ kind }) => kind === 'allow_once');
      if (!allow) said.denied.push(call.title ?? call.kind ?? 'other');
      const option = allow || options.find(({ kind }) => kind === 'reject_once');
      return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
    })
    .connect(stream);
  try {
    said.ending = await takeTurn(agent, launch, said);
  } catch (error) {
    if (error instanceof RequestError) said.ending = endingOfError(error, said);
  }
}

/** The reply is what the agent says after its last tool call. Gemini CLI marks a reply that it starts again. */
function readUpdate(update: SessionUpdate, { reply }: Conversation): Partial<Conversation> {
  if (update.sessionUpdate === 'tool_call') return { reply: '' };
  if (update.sessionUpdate === 'usage_update' && update.cost?.currency === 'USD')
    return { costMicros: Math.round(update.cost.amount * 1e6) };
  if (update.sessionUpdate !== 'agent_message_chunk' || update.content.type !== 'text') return {};
  const before = update._meta?.reset ? '' : reply;
  return before.length > MAX_REPLY_BYTES ? {} : { reply: before + update.content.text };
}

async function takeTurn(agent: ClientContext, launch: Launch, said: Conversation): Promise<CallEnding> {
  const { agentCapabilities } = await agent.request('initialize', { protocolVersion: PROTOCOL_VERSION });
  let { sessionId, configOptions } = await agent.request('session/new', {
    cwd: launch.cwd,
    mcpServers: [],
    ...(agentCapabilities?.sessionCapabilities?.additionalDirectories && { additionalDirectories: [launch.staging] }),
  });
  for (const [key, category] of [
    ['model', 'model'],
    ['effort', 'thought_level'],
  ] as const) {
    const value = launch[key];
    if (value === null) continue;
    const configId = configOptions?.find((option) => option.category === category)?.id;
    if (!configId) return setupEnding('settings', `no ${key} can be chosen over the protocol`);
    ({ configOptions } = await agent.request('session/set_config_option', { sessionId, configId, value }));
  }
  said.session = sessionId;
  said.reply = '';
  const turn: PromptRequest = { sessionId, prompt: [{ type: 'text', text: launch.brief }] };
  const { stopReason } = await agent.request('session/prompt', turn);
  if (stopReason === 'end_turn') return { status: 'completed' };
  return { status: stopReason === 'max_tokens' ? 'context_limit' : 'tool_failure', message: `stopped: ${stopReason}` };
}

/** The protocol has no code for a rate limit. Gemini CLI gives the service's HTTP status as the code. */
function endingOfError({ code, message, data }: RequestError, { session }: Conversation): CallEnding {
  const text = `${message} ${JSON.stringify(data) ?? ''}`.trim().slice(0, MESSAGE_CHARACTERS);
  if (code === LOGIN_REQUIRED) return setupEnding('login', text);
  if (code >= 400 && code < 600) return httpEnding(code, text);
  return session ? { status: 'tool_failure', message: text } : setupEnding('settings', text);
}
