import { closeBook } from '../findings/ledger.ts';
import { likelyAcceptance } from '../findings/same-as.ts';
import { findStanding } from '../report/standing.ts';
import { shellWord } from '../wording.ts';
import type { Archived } from '../workflow/close.ts';
import type { Run } from '../workflow/run.ts';

/** A hint for each blocking finding that may reword an accepted one. For the terminal only: no agent's brief may hold it. */
export function sameAsLines(run: Run, { exit_reason }: Archived): string[] {
  if (exit_reason === 'goal_met') return [];
  const findings = run.stage ? (run.stage.standing?.findings ?? []) : findStanding(run.iterations).failed;
  // The ledger that judged the run, less any acceptance that the run reopened at a higher severity.
  const ledger = closeBook(run.book, run.start.ledger);
  return findings.flatMap((finding) => {
    const earlier = finding.failed && likelyAcceptance(finding, ledger);
    if (!earlier) return [];
    const why = earlier.reason ? `reason: ${earlier.reason}` : 'no reason given';
    return [
      `"${finding.title}" may be a rewording of the accepted "${earlier.title}" (${why}).`.replace(/\s+/g, ' '),
      `  Only if you judge them the same problem: veriloop accept ${shellWord(finding.slug)} --same-as ${shellWord(earlier.slug)}`,
    ];
  });
}
