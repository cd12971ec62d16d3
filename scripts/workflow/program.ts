import type { PastReview } from '../findings/follow-up.ts';
import type { Base } from '../schema/types.ts';
import { UsageError } from '../usage-error.ts';
import type { Contract, Criterion } from './contract.ts';

/** A folder with an IA.md of its own and one subfolder for each piece. */
export interface Program {
  name: string;
  /** Relative to the repository root. */
  folder: string;
  /** The program's own specification. */
  whole: Piece;
  /** In the order in which they run. */
  pieces: Piece[];
}

export interface Piece {
  name: string;
  spec: string;
  /** Null until it is confirmed. */
  contract: Contract | null;
  /** How its last run or review ended, where there was one on the specification as it now reads. */
  last: PastWork | null;
  history: PastWork[];
}

/** A finished run of the loop or attempt of the stage. */
export interface PastWork {
  passed: boolean;
  /** A run of the loop, which has a gate. */
  isRun: boolean;
  at: string;
  base: Base;
  /** The tree on which it ended. */
  tree: string;
  specDigest: string | null | undefined;
  /** The ids of the criteria that it was judged by. */
  criteria: string[];
  reviews: PastReview[];
}

export type PieceState = 'unconfirmed' | 'finished' | 'failed' | 'ready' | 'waiting';

/** Each piece after those that it names, and otherwise in the order given. */
export function orderPieces(pieces: Piece[]): Piece[] {
  const ordered = new Set<Piece>();
  const visit = (piece: Piece, trail: string[]): void => {
    if (trail.includes(piece.name)) {
      const cycle = [...trail.slice(trail.indexOf(piece.name)), piece.name];
      throw new UsageError(`${piece.spec}: "after" forms a cycle, ${cycle.join(' -> ')}. Remove one of them.`);
    }
    if (ordered.has(piece)) return;
    for (const name of piece.contract?.after ?? []) {
      const earlier = pieces.find((each) => each.name === name);
      if (!earlier) {
        const known = pieces.map((each) => each.name).join(', ');
        throw new UsageError(`${piece.spec}: "after" names the unknown piece "${name}". The pieces are ${known}.`);
      }
      visit(earlier, [...trail, piece.name]);
    }
    ordered.add(piece);
  };
  for (const piece of pieces) visit(piece, []);
  return [...ordered];
}

export function stateOf({ pieces }: Program, { contract, last }: Piece): PieceState {
  if (!contract) return 'unconfirmed';
  if (last?.passed) return 'finished';
  if (!contract.after.every((name) => pieces.find((each) => each.name === name)?.last?.passed)) return 'waiting';
  return last ? 'failed' : 'ready';
}

/** The pieces that can run now. One that failed can run again. */
export function runnablePieces(program: Program): Piece[] {
  return program.pieces.filter((piece) => ['ready', 'failed'].includes(stateOf(program, piece)));
}

/** The first piece that can run, or the whole once every piece that counts has finished. */
export function nextInProgram(program: Program): Piece | null {
  const [piece] = runnablePieces(program);
  return piece ?? (arePiecesFinished(program) && !isComplete(program) ? program.whole : null);
}

/** The program's own run has to be newer than every piece's, and to have had all their checks. */
export function isComplete(program: Program): boolean {
  const { last, contract } = program.whole;
  if (!contract || !last?.passed) return false;
  return (
    arePiecesFinished(program) &&
    closingContract(contract, program).criteria.every(({ id }) => last.criteria.includes(id)) &&
    finishedPieces(program).every((piece) => endOf(piece) <= endOf(program.whole))
  );
}

export function hasOpenPiece(program: Program): boolean {
  return program.pieces.some((piece) => ['ready', 'waiting'].includes(stateOf(program, piece)));
}

/** The finished pieces, in the order in which they finished. */
export function finishedPieces({ pieces }: Program): Piece[] {
  return pieces.filter(({ last }) => last?.passed).sort((a, b) => endOf(a) - endOf(b));
}

/** An unconfirmed piece is a proposal, and holds up only the pieces that come after it. */
function arePiecesFinished(program: Program): boolean {
  return finishedPieces(program).length > 0 && program.pieces.every(({ contract, last }) => !contract || last?.passed);
}

function endOf({ last }: Piece): number {
  return Date.parse(last?.at ?? '');
}

/**
 * The whole's contract with its pieces' checks, since a later piece can break an earlier one. What a piece was allowed
 * to change in the tests is not asked about again.
 */
export function closingContract(whole: Contract, { pieces }: Program): Contract {
  const criteria = [...whole.criteria];
  const testsThatMayChange = [...whole.scope.testsThatMayChange];
  for (const { name, contract } of pieces) {
    testsThatMayChange.push(...(contract?.scope.testsThatMayChange ?? []));
    for (const criterion of contract?.criteria ?? []) {
      if (criterion.command === null || criteria.some((each) => isSameCheck(each, criterion))) continue;
      criteria.push({ ...criterion, id: `${name}/${criterion.id}`, batch: null, assertion: null, manual: null });
    }
  }
  return { ...whole, criteria, scope: { ...whole.scope, testsThatMayChange } };
}

function isSameCheck(a: Criterion, b: Criterion): boolean {
  return a.command === b.command && JSON.stringify(a.expect) === JSON.stringify(b.expect);
}
