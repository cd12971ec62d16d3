import { failedOf } from '../../findings/finding.ts';
import type { Finding, Iteration } from '../../schema/types.ts';
import { countOf, nameSome } from '../../wording.ts';
import { roundWord } from '../../workflow/plan.ts';
import type { Run } from '../../workflow/run.ts';
import type { RunStart } from '../../workflow/start.ts';
import { placeOf, titleOf } from '../finding-text.ts';
import { countProbes, isDisputed } from '../gate-text.ts';
import { shortId, VERDICT_WORDS } from '../wording.ts';
import { BLANK, type Line } from './line.ts';

const COMMIT_DIGITS = 7;

export function describeStart({ contract, base, snapshot }: RunStart): Line[] {
  const at = base.commit && !base.commit.startsWith(base.ref) ? ` at ${base.commit.slice(0, COMMIT_DIGITS)}` : '';
  const extent = base.tree === snapshot.tree ? ' (none yet)' : ', committed or not';
  return [
    { tone: 'heading', text: contract.title, aside: `(${contract.path})` },
    { tone: 'plain', text: `Base: ${shortId(base.ref)}${at}. Change: all edits since${extent}.` },
    BLANK,
  ];
}

/** What the controller has decided between two replays of a run. */
export function describeRulings(earlier: Run | null, run: Run): Line[] {
  const voids = run.voids.slice(earlier?.fixes === run.fixes ? earlier.voids.length : 0);
  // A void round has been taken out, and the one in its place is new.
  const known = (voids.length > 0 ? earlier?.rounds.slice(0, -1) : earlier?.rounds) ?? [];
  const rounds = run.rounds.flatMap((round, index) => {
    const before = known[index];
    // The findings of the last round are printed in full when the command ends, so only a fixer's are named here.
    const goesToFixer = isFixed(run, index) && !(earlier && isFixed(earlier, index));
    const closed = round.closed.filter(({ slug }) => !before?.closed.some((each) => each.slug === slug));
    return [
      ...(before ? [] : [BLANK, announce(round, run)]),
      ...(round.verdict === (before?.verdict ?? 'unfinished') ? [] : [describeVerdict(round)]),
      ...(round.gate && round.gate.path !== before?.gate?.path ? describeGate(round.gate) : []),
      ...closed.map(
        (finding): Line => ({ tone: 'detail', text: `Closed (${finding.closed_by?.by}) ${titleOf(finding)}` }),
      ),
      ...(goesToFixer ? failedOf(round).map(announceFinding) : []),
    ];
  });
  const requests = run.matters.filter(({ slug }) => !earlier?.matters.some((each) => each.slug === slug));
  const warn = (text: string): Line => ({ tone: 'warning', text });
  return [...voids.map(warn), ...rounds, ...requests.map(({ title }) => warn(`for a person: ${title}`))];
}

export function nameRound({ iteration }: Iteration, { start }: Run): string {
  return `${roundWord(start.plan)} ${iteration}`;
}

function isFixed({ rounds, isFixing }: Run, index: number): boolean {
  return index < rounds.length - (isFixing ? 0 : 1);
}

function announce(iteration: Iteration, run: Run): Line {
  const paths = run.frozen?.changes.map(({ path }) => path) ?? [];
  const changed = nameSome(paths) || 'nothing';
  return { tone: 'heading', text: nameRound(iteration, run), aside: `(changed: ${changed})` };
}

function describeVerdict({ verdict }: Iteration): Line {
  const tone = verdict === 'fail' ? 'bad' : verdict === 'void' ? 'warning' : 'good';
  return { tone, text: `verdict: ${VERDICT_WORDS[verdict]}` };
}

function describeGate({ gate, probes }: NonNullable<Iteration['gate']>): Line[] {
  const { replayed: counted, vacuous } = countProbes(probes);
  const replayed = countOf(counted + vacuous, 'probe') + (vacuous > 0 ? ` (${vacuous} not counted)` : '');
  return [
    { tone: gate === 'hold' ? 'good' : 'bad', text: `gate: ${gate}, after the controller replayed ${replayed}` },
    ...probes.filter(isDisputed).map(
      ({ category, claimed, result }): Line => ({
        tone: 'detail',
        text: `The gate claimed "${claimed}" for its ${category} probe, and the replay gave "${result}".`,
      }),
    ),
  ];
}

function announceFinding(finding: Finding): Line {
  const text = `Failed (${finding.source}) ${titleOf(finding)}`;
  return { tone: 'detail', text, aside: placeOf(finding) ?? undefined };
}
