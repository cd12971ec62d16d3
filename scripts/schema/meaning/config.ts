import type { Problem } from '../problems.ts';
import type { Config } from '../types.ts';

export function* configProblems({ profiles = {}, reviewers = {} }: Config): Iterable<Problem> {
  for (const [name, { reviewer, stages = [] }] of Object.entries(profiles)) {
    for (const each of [reviewer ?? []].flat().filter((named) => !Object.hasOwn(reviewers, named)))
      yield { path: `$.profiles.${name}.reviewer`, message: `must name a key of reviewers, got "${each}"` };
    if (
      ['commands', 'review', 'human'].filter((stage) => (stages as string[]).includes(stage)).join() !== stages.join()
    ) {
      yield { path: `$.profiles.${name}.stages`, message: 'must be in the order commands, review, human' };
    }
  }
}
