import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { drafterOf, draftTask, findFault } from '../../delivery/draft-task.ts';
import { hasBranch, listTasks, nameFor, type Task } from '../../delivery/tasks.ts';
import { openTask } from '../../delivery/worktree.ts';
import { asController } from '../../engine/controller.ts';
import { openSession, type Session } from '../../engine/session.ts';
import { commandsFor, type Request } from '../../engine/start/request.ts';
import { confirmSpec } from '../../spec/confirm.ts';
import { refusePathLike } from '../../spec/draft/draft.ts';
import { readContract } from '../../spec/read.ts';
import { readSource } from '../../spec/source.ts';
import { isConfirmedHere, noteConfirmation } from '../../store/confirmations.ts';
import { SPEC_NAME, SPECS_FOLDER } from '../../store/programs.ts';
import { UsageError, unlessRefused } from '../../usage-error.ts';
import { shellWord } from '../../wording.ts';
import { type Plan, PRESETS } from '../../workflow/plan.ts';
import { controlPath } from '../../workspace/checkout-state.ts';
import { defineCommand, EXIT, type Output } from '../command.ts';
import { inTask, PR_OPTION, refuseUndeliverable, runAndDeliver } from '../delivering.ts';
import { WAIT_OPTION } from '../options.ts';
import { ask } from '../questions.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('request', {
        type: 'string',
        demandOption: true,
        describe: 'What you want, in quotes, or a file that says it',
      })
      .options({
        pr: PR_OPTION,
        wait: WAIT_OPTION,
        prd: { type: 'boolean', default: true, describe: 'Write PRD.md; --no-prd saves that agent call' },
      })
      .example('$0 new "Report litres per vehicle"', 'Confirm once, and get a verified commit')
      .example('$0 new ticket.md --pr', 'Or a pull request'),
  async run(args) {
    const home = openSession();
    const origin = existsSync(args.request) ? { path: resolve(args.request) } : { request: args.request };
    if (!origin.path) refusePathLike(args.request);
    const words = origin.path ? readSource(home.root, origin.path) : args.request;
    if (words.trim() === '') throw new UsageError('Say what you want, in quotes, or name a file that says it.');
    const plan: Plan = {
      ...PRESETS.run,
      ...(!args.prd && { prd: null }),
      delivery: ['worktree', args.pr ? 'pr' : 'commit'],
    };
    await refuseUndeliverable(home, { plan, host: null });
    drafterOf(home.root);

    const task = await findTask(home, words);
    const spec = specOf(task.name);
    const request: Request = { plan, host: null, spec };
    return inTask(home, task, async (session) => {
      const failure = isConfirmed(session, spec)
        ? null
        : await asController(session, (signal) => draftTask(session, { origin, request: words, spec }, signal));
      if (failure)
        return stopped(
          'draft',
          failure,
          ['veriloop new', shellWord(args.request), args.pr ? '--pr' : '', args.prd ? '' : '--no-prd']
            .filter(Boolean)
            .join(' '),
          spec,
        );
      const mayAsk = !args.json && process.stdin.isTTY && process.stderr.isTTY;
      if (isConfirmed(session, spec) || (mayAsk && (await askToConfirm(session, spec))))
        return runAndDeliver(session, request, args);
      const message = findFault(task.root, spec) ?? `Read ${join(task.root, spec)}. Nothing runs until you confirm it.`;
      const next = `(cd ${shellWord(task.root)} && veriloop confirm ${shellWord(spec)}) && ${commandsFor(request).again}`;
      return stopped('unconfirmed', message, next, spec);
    });
  },
});

/** The task that this very request began earlier, or else one of a name that is free. */
async function findTask(home: Session, request: string): Promise<Task> {
  const firstLine = /^.*\p{L}.*/mu.exec(request)?.[0] ?? request;
  const noteOf = ({ root }: Task): string => controlPath(root, 'request');
  const begun = (await listTasks(home.root)).find(
    (task) => existsSync(noteOf(task)) && readFileSync(noteOf(task), 'utf8') === request,
  );
  let name = begun?.name ?? nameFor(firstLine);
  const isTaken = async (): Promise<unknown> => existsSync(join(home.root, specOf(name))) || hasBranch(home.root, name);
  for (let copy = 2; !begun && (await isTaken()); copy++) name = nameFor(firstLine, copy);
  const task = await openTask(home, name);
  writeFileSync(noteOf(task), request);
  return task;
}

function specOf(name: string): string {
  return `${SPECS_FOLDER}/${name}/${SPEC_NAME}`;
}

function isConfirmed({ root }: Session, spec: string): boolean {
  const contract = unlessRefused(() => readContract(root, spec));
  return contract !== null && isConfirmedHere(root, contract);
}

/** What is confirmed is the text that was shown: one that changed meanwhile is shown again. */
async function askToConfirm({ root, stateDir }: Session, spec: string): Promise<boolean> {
  for (;;) {
    const [shown, fault] = [readSource(root, spec), findFault(root, spec)];
    const question = fault ?? 'Build this? Its checks will run on this machine.';
    const answer = await ask(`\n${join(root, spec)}\n\n${shown}\n${question}`, fault ? '[e]dit' : '[y]es, [e]dit');
    if (/^e(dit)?$/.test(answer)) {
      const edit = `${process.env.VISUAL || process.env.EDITOR || 'vi'} "$0"`;
      await execa('sh', ['-c', edit, join(root, spec)], { stdio: 'inherit', reject: false });
    } else if (fault || !/^y(es)?$/.test(answer)) return false;
    else if (readSource(root, spec) === shown) break;
  }
  noteConfirmation(stateDir, await confirmSpec(root, spec));
  return true;
}

function stopped(paused: string, message: string, next: string, spec: string): Output {
  return {
    exit: EXIT.paused,
    data: { paused, message, next, spec },
    text: `Paused (${paused}): ${message}\nNext: ${next}`,
  };
}
