import { readContract } from '../../spec/read.ts';
import { nextInProgram, type Program } from '../../workflow/program.ts';
import type { Session } from '../session.ts';
import type { LoopRequest } from '../start/loop.ts';
import { outdatedWhole } from './outdated-whole.ts';

/** What holds for every run of a program. What the user said about an existing change is about the first alone. */
type ProgramChoices = Pick<LoopRequest, 'prd' | 'host'>;

/** The run that a program starts or resumes with. `unfinished` is the specification of the journal's run. */
export async function firstRun(
  session: Session,
  program: Program,
  request: LoopRequest,
  unfinished: string | undefined,
): Promise<LoopRequest | null> {
  readContract(session.root, program.whole.spec);
  const spec = unfinished?.startsWith(`${program.folder}/`)
    ? unfinished
    : (nextInProgram(program)?.spec ?? (await outdatedWhole(session, program)));
  return spec ? { ...request, ...runOf(program, spec) } : null;
}

/** The run after `done` has succeeded. It is never `done` again, as it would be if its record could not be written. */
export function runAfter(program: Program, done: string, { prd, host }: ProgramChoices): LoopRequest | null {
  const spec = nextInProgram(program)?.spec;
  if (!spec || spec === done) return null;
  return { prd, host, base: undefined, develop: undefined, continues: false, hint: null, ...runOf(program, spec) };
}

function runOf(program: Program, spec: string): Pick<LoopRequest, 'spec' | 'program' | 'closes'> {
  return { spec, program: program.folder, closes: spec === program.whole.spec ? program : undefined };
}
