import { shellWord } from '../wording.ts';
import { isComplete, nextInProgram, type Program, runnablePieces, stateOf } from '../workflow/program.ts';
import { EXIT, type TextOutput } from './command.ts';

/** Each piece's state, and the pieces that can run now as a job matrix for CI. */
export function programStatus(program: Program): TextOutput {
  const pieces = program.pieces.map((piece) => ({
    piece: piece.name,
    spec: piece.spec,
    state: stateOf(program, piece),
    after: piece.contract?.after ?? [],
  }));
  const ready = runnablePieces(program).map(({ name, spec }) => ({ piece: name, spec }));
  const complete = isComplete(program);
  const draft = [program.whole, ...program.pieces].find(({ contract }) => !contract);
  const next = nextInProgram(program)
    ? `veriloop run ${shellWord(program.folder)}`
    : draft && `veriloop confirm ${shellWord(draft.spec)}`;

  const width = Math.max(...pieces.map(({ piece }) => piece.length));
  const lines = [
    `Program ${program.name}: ${complete ? 'complete' : 'not complete'}`,
    ...pieces.map(({ piece, state }) => `  ${piece.padEnd(width)}  ${state}`),
    next && `${complete ? 'If you want it' : 'Then'}: ${next}`,
  ];
  const data = {
    program: program.name,
    complete,
    pieces,
    ready: ready.map(({ piece }) => piece),
    matrix: { include: ready },
    next,
  };
  return { exit: EXIT.success, data, text: lines.filter(Boolean).join('\n') };
}
