import { CONFIG_FILE } from '../../record-paths.ts';
import type { Config, Profile } from '../../schema/types.ts';
import { UsageError } from '../../usage-error.ts';
import type { Contract } from '../../workflow/contract.ts';
import type { ReviewPolicy } from '../../workflow/events.ts';

import type { Trusted } from './trusted.ts';

type Sources = Pick<Trusted, 'config' | 'readPrompt'>;

/** What the specification's profile and its reviewer come to. */
export async function reviewPolicy({ config, readPrompt }: Sources, contract: Contract): Promise<ReviewPolicy> {
  const profile = findProfile(config, contract);
  const reviewer = profile.reviewer ?? null;
  const named = reviewer === null ? undefined : config.reviewers?.[reviewer];
  const stages = profile.stages ?? ['commands', 'review'];
  const fixLevel = contract.fixLevel ?? named?.fix_level ?? 'major';
  try {
    const prompt = named?.prompt_file ? await readPrompt(named.prompt_file) : null;
    return { reviewer, fixLevel, human: stages.includes('human'), stages, prompt };
  } catch (error) {
    throw new UsageError(
      `${CONFIG_FILE}: $.reviewers.${reviewer}.prompt_file cannot be read. ${(error as Error).message}`,
    );
  }
}

function findProfile({ profiles = {} }: Config, { path, profile }: Contract): Profile {
  const name = profile ?? 'default';
  const found = new Map(Object.entries(profiles)).get(name);
  if (found || name === 'default') return found ?? {};
  throw new UsageError(`${path}: profile "${name}" is not among the profiles of ${CONFIG_FILE}.`);
}
