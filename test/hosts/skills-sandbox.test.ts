import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packPath } from '../../scripts/pack.ts';
import { shellWord } from '../../scripts/wording.ts';
import { adds, BIN, createLoop, RIGHT, spec, WRONG } from '../fixtures/loop.ts';
import { createMachine } from './machine.ts';

/** A model that follows the skill, and plays each subagent as a command in the same sandbox. It stops at anything else. */
function followSkill(plan) {
  let open = null;
  return ({ prompt, results }) => {
    const veriloop = /stands for `([^`]+)`/.exec(prompt)[1];
    if (results.length === 0) return { shell: /`(node [^`]+ (start|review) [^`]+)`/.exec(prompt)[1] };
    if (open) {
      const { step } = open;
      open = null;
      return { shell: `${veriloop} submit ${step} --status completed --agent-id agent-${step}` };
    }
    const printed = JSON.parse(/\{"do".*\}/.exec(results.at(-1))?.[0] ?? '{}');
    const step = printed.steps?.[0] ?? printed;
    if (step.do === 'wait') return { shell: `${veriloop} next` };
    if (step.do !== 'delegate') return { text: results.at(-1) };
    open = step;
    const [cwd, task, brief, result] = [step.cwd, step.task, step.brief, step.result].map(shellWord);
    const agent = `node ${shellWord(packPath('test/fixtures/agent.mjs'))} ${shellWord(plan)}`;
    return { shell: `cd ${cwd} && VERILOOP_ROLE=${step.role} VERILOOP_TASK=${task} ${agent} < ${brief} > ${result}` };
  };
}

async function setUp(options) {
  const loop = await createLoop(options);
  const { env, home } = await createMachine(['codex'], followSkill(loop.out));
  const run = (program, ...args) =>
    execa(program, args, {
      cwd: loop.root,
      env: { ...env, OUT: loop.out },
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
    });
  await run('node', BIN, 'install');
  const typeSkill = async (name = 'run-review-loop') =>
    (await run('codex', 'exec', '-s', 'workspace-write', '--add-dir', loop.out, `$${name}`)).stdout;
  return { loop, home, typeSkill, outside: (...args) => run('node', BIN, ...args) };
}

test("a loop with a fix reaches goal_met in Codex's sandbox, and no check is cut short", async () => {
  const check = `echo began >> "$OUT/log"; ! touch ~/escaped; sleep 1; echo ended >> "$OUT/log"; ${adds(2, 3)}`;
  const { loop, home, typeSkill, outside } = await setUp({
    ia: spec(`- AC-1: Two numbers are added.\n  Check: \`${check}\``),
    developer: { write: WRONG },
    fixer: { write: RIGHT },
  });
  const git = loop.gitDigest();
  expect(await typeSkill()).toContain('"exit_reason":"goal_met"');
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'fixer', 'reviewer', 'gate', 'writer']);
  expect(loop.noted('log').match(/began/g)).toHaveLength(loop.noted('log').match(/ended/g).length);
  expect([existsSync(home.path('escaped')), loop.gitDigest()]).toEqual([false, git]);
  expect((await outside('status')).stdout).toContain('goal_met');
});

test('$veriloop gives a verdict there, and a check that runs Node is heard', async () => {
  const check = 'Check: `node -e "console.log(2 + 3)"`\n  Expect: output contains `5`';
  const { loop, typeSkill, outside } = await setUp({
    ia: spec(`- AC-1: Node prints.\n  ${check}\n- AC-2: It adds.\n  Check: \`${adds(2, 3)}\``),
  });
  await outside('confirm');
  loop.write(RIGHT);
  expect(await typeSkill('veriloop')).toMatch(/exited with code 0.*"do":"report"/s);
  expect(loop.roles()).toEqual(['reviewer']);
});

test('a run that was made outside the sandbox holds up the next one only until it has ended', async () => {
  const { loop, typeSkill, outside } = await setUp({});
  await outside('start', 'IA.md', '--fresh-agents');
  expect(await typeSkill()).toContain('outside the sandbox');
  await outside('abort');
  expect(await typeSkill()).toContain('"exit_reason":"goal_met"');
  expect(JSON.parse((await outside('status', '--json')).stdout)).toMatchObject({ exit_reason: 'goal_met' });
  expect(loop.record('002').exit_reason).toBe('goal_met');
});
