import { plainDialect } from '../../scripts/agents/dialect.ts';
import { adds, createLoop, PROBES, probe, RIGHT } from '../fixtures/loop.ts';
import { createMachine } from './machine.ts';
import { inTurn } from './mock-model.ts';

export const WORK = {
  status: 'completed',
  termination: 'completed',
  changed_files: ['add.sh'],
  checks: [
    {
      criterion: 'AC-1',
      kind: 'command',
      check: adds(2, 3),
      exit_code: 0,
      result: 'pass',
      evidence: 'It passes.',
      artifact_path: null,
    },
  ],
  tool_failures: [],
  artifacts: [],
  blocker: null,
};
export const EDIT = { shell: `echo '${RIGHT['add.sh'].trim()}' > add.sh` };

const CHAPTERS = plainDialect('prd-result').properties.chapters.required;
const USUAL = {
  developer: inTurn(EDIT, { json: WORK }),
  retry: () => ({ json: WORK }),
  reviewer: () => ({
    json: {
      summary: 'It adds. It does so in one file.',
      findings: [],
      verified: [],
      assertions: null,
      unreviewed: null,
    },
  }),
  gate: (request) =>
    inTurn(
      { shell: `mkdir -p .probes/3 && echo '${adds(1, 1)}' > .probes/3/one.sh` },
      {
        json: {
          gate: 'hold',
          snapshot: request.prompt.match(/"snapshot":"([^"]+)"/)[1],
          independence: 'strict',
          probes: [...PROBES, probe('state', 'sh .probes/3/one.sh')],
          findings: [],
        },
      },
    )(request),
  writer: () => ({ json: { chapters: Object.fromEntries(CHAPTERS.map((name) => [name, `About ${name}.`])) } }),
};

const roleOf = ({ prompt }) =>
  prompt.includes('# Your reply could not be accepted') ? 'retry' : prompt.match(/# You are the (\w+)/)?.[1];

/** A project on a machine that has these hosts and no configured agent. `scripts` replaces what a role's model does. */
export async function createCliLoop(hosts, { config = {}, files = undefined, ...scripts } = {}) {
  const playing = { ...USUAL, ...scripts };
  const machine = await createMachine(hosts, (request) => (playing[roleOf(request)] ?? playing.other)(request));
  const loop = await createLoop({ files, config: { agent: undefined, ...config } });
  const cli = (...args) => loop.cli(args, { env: machine.env, extendEnv: false });
  return {
    ...loop,
    ...machine,
    cli,
    run: (...flags) => cli('run', 'IA.md', '--json', ...flags),
    configure: (keys) => loop.configure({ agent: undefined, ...keys }),
    /** Goes back to what the role usually does. */
    mend: (role) => Object.assign(playing, { [role]: USUAL[role] }),
    requestsOf: (role) => machine.requests.filter((request) => roleOf(request) === role),
  };
}
