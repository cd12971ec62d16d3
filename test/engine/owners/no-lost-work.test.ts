import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLoop, STUB, spec } from '../../fixtures/loop.ts';
import { commandsIn, type } from '../../fixtures/printed-commands.ts';

/** A story takes several real commands, so it stands for a hundred of the other generated tests' runs. */
const STORIES = Math.ceil(Number(process.env.FUZZ_RUNS ?? 200) / 100);
const GIT = 'git -c user.name=W -c user.email=w@localhost';
const FILES = ['tracked.txt', 'new.txt', 'notes/a b.md', 'data/ignored.db', '.env.local'];
const DEEDS = [
  'true',
  'git reset -q --hard',
  'git reset -q --hard HEAD~1',
  `${GIT} stash -q`,
  `${GIT} stash -qu`,
  'git clean -fdq -e IA.md -e .agent-review',
  'git clean -fdxq -e IA.md -e .agent-review',
  'git checkout -q -f -B other HEAD~1',
  'git checkout -q --detach',
  `git add -A && ${GIT} commit -qm Work`,
  'git reset -q --hard; echo theirs > tracked.txt',
  'mkdir -p data; echo theirs > data/ignored.db',
];
const STOPS = {
  finishes: {},
  fails: { exit: 1 },
  pauses: { exit: 75 },
  'is interrupted': { signal: 'SIGINT' },
  'is killed': { signal: 'SIGKILL' },
};

const userActs = fc.array(fc.constantFrom(...FILES, 'commit'), { minLength: 1, maxLength: 4 });
const episode = fc.record({
  before: userActs,
  deed: fc.constantFrom(...DEEDS),
  stop: fc.constantFrom(...Object.keys(STOPS)),
  meanwhile: userActs,
  /** By the worker that follows a resume. With none, the user aborts. */
  nextDeed: fc.option(fc.constantFrom(...DEEDS), { freq: 3 }),
  after: fc.option(userActs, { freq: 2 }),
});

test('every line that the user wrote is in the worktree, or comes back with a command that was printed', {
  timeout: STORIES * 180_000,
}, async () => {
  await fc.assert(fc.asyncProperty(fc.array(episode, { minLength: 1, maxLength: 2 }), playStory), {
    seed: 20_270_102,
    numRuns: STORIES,
    endOnFailure: true,
  });
});

async function playStory(episodes) {
  const files = { ...STUB, '.gitignore': 'data/\n', 'tracked.txt': 'committed\n' };
  const loop = await createLoop({ files, ia: spec(undefined, 'Allowed: `add.sh`') });
  loop.commit();
  const user = createUser(loop);
  const printed = [];
  for (const { before, deed, stop, meanwhile, nextDeed, after } of episodes) {
    user.act(before);
    let { json } = await work(loop, deed, STOPS[stop]);
    if (!json?.exit_reason) {
      user.act(meanwhile);
      ({ json } = nextDeed ? await work(loop, nextDeed, STOPS.fails) : await loop.cli(['abort', '--json']));
      // The developer had finished, so the resume went to a reviewer, who is never available.
      if (!json.exit_reason) ({ json } = await loop.cli(['abort', '--json']));
    }
    const commands = commandsIn(json.summary);
    if (after) {
      user.act(after);
      commands.push((await loop.cli(['restore', '--json'])).json.undo);
    }
    printed.unshift(...commands);
    await user.recover(printed);
    await type(
      loop,
      'git checkout -q main -- IA.md .agent-review/config.json; git log -1 HEAD~1 || git -c user.name=U -c user.email=u@localhost commit -qm More --allow-empty',
    );
  }
}

/** Starts or resumes the run, with a worker that does this deed and then stops in this way. */
async function work(loop, deed, { exit = 0, signal = undefined }) {
  const mark = `mark-${loop.calls().length}`;
  const shell = `echo 'echo $(($1 + $2))' > add.sh; ${deed}; echo done > "$OUT/${mark}"; ${signal ? 'sleep 300' : ''}`;
  loop.setPlan({ developer: { shell, exit }, fixer: { shell, exit: 1 }, reviewer: { exit: 75 } });
  const args = ['run', 'IA.md', '--json', '--develop'];
  if (!signal) return loop.cli(args);
  const running = loop.spawn(args);
  await expect.poll(() => loop.noted(mark), { timeout: 60_000 }).toBe('done\n');
  running.kill(signal);
  await running;
  return { json: undefined };
}

function createUser(loop) {
  let lines = [];
  let count = 0;
  const isThere = ({ path, text }) => loop.exists(path) && loop.read(path).includes(text);
  return {
    act(acts) {
      for (const path of acts) {
        if (path === 'commit') {
          loop.git('commit', '-qam', 'Mine', '--allow-empty');
          continue;
        }
        const text = `line ${++count} of the user's\n`;
        mkdirSync(dirname(loop.path(path)), { recursive: true });
        appendFileSync(loop.path(path), text);
        lines.push({ path, text });
      }
    },
    async recover(commands) {
      let missing = lines.filter((line) => !isThere(line));
      for (const command of commands) {
        if (missing.length > 0) await type(loop, command);
        missing = missing.filter((line) => !isThere(line));
      }
      expect(missing, `after ${commands.join('; ')}`).toEqual([]);
      // The user settles for the last state that they brought back.
      lines = lines.filter(isThere);
    },
  };
}
