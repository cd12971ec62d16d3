import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { WIRES } from './wires.ts';

/**
 * A model service on loopback. `script` gets each request as `{host, model, effort, prompt, tools, results, schema,
 * raw, headers}`, where `prompt` is all user text and `results` the tool results so far, and answers with one turn:
 *
 * - `{text}`, or `{json}`, which uses the host's structured output where the request offers it
 * - `{shell: command}`, `{open: path}` or `{write: [path, text]}` in the host's own tool, or `{tool, input}`
 * - `{status, error, headers}` for an HTTP error, or `{silent: true}` to never answer
 */
export async function startMockModel(script) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const raw = await readText(incoming);
    const { pathname } = new URL(incoming.url, 'http://127.0.0.1');
    const wire = Object.entries(WIRES).find(([ending]) => pathname.endsWith(ending))?.[1];
    if (!wire || incoming.method !== 'POST') return response.writeHead(404).end();
    const body = JSON.parse(raw);
    const request = {
      host: wire.host,
      model: body.model,
      raw,
      headers: incoming.headers,
      ...wire.read(body, pathname),
    };
    requests.push(request);
    const turn = await script(request);
    if (turn.silent) return;
    if (turn.status) {
      response.writeHead(turn.status, { 'content-type': 'application/json', ...turn.headers });
      return response.end(JSON.stringify({ type: 'error', error: { message: 'Scripted.', ...turn.error } }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(wire.stream(spell(turn, wire, request), body.model).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** A script that plays these turns in order, one for each tool result. The last one repeats. */
export const inTurn =
  (...turns) =>
  ({ results }) =>
    turns[Math.min(results.length, turns.length - 1)];

function spell(turn, wire, { schema }) {
  if (turn.shell) return wire.shell(turn.shell);
  if (turn.open) return wire.open(turn.open);
  if (turn.write) return wire.write(...turn.write);
  if (turn.json) return (schema && wire.json?.(turn.json)) || { text: JSON.stringify(turn.json) };
  return turn;
}
