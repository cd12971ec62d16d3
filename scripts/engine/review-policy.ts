import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE } from '../record-paths.ts';
import type { Config } from '../schema/types.ts';
import type { Contract } from '../spec/contract.ts';
import { UsageError } from '../usage-error.ts';
import type { ReviewPolicy } from '../workflow/events.ts';

import type { Trusted } from './trusted.ts';

export function reviewPolicy(root: string, config: Config, contract: Contract): ReviewPolicy {
  const { promptFile, ...policy } = settle(config, contract);
  try {
    return { ...policy, prompt: promptFile ? readFileSync(join(root, promptFile), 'utf8') : null };
  } catch (error) {
    throw unreadable(policy.reviewer, error);
  }
}

export async function trustedReviewPolicy({ config, readPrompt }: Trusted, contract: Contract): Promise<ReviewPolicy> {
  const { promptFile, ...policy } = settle(config, contract);
  try {
    return { ...policy, prompt: promptFile ? await readPrompt(promptFile) : null };
  } catch (error) {
    throw unreadable(policy.reviewer, error);
  }
}

function settle(config: Config, contract: Contract): Omit<ReviewPolicy, 'prompt'> & { promptFile?: string } {
  const profile = new Map(Object.entries(config.profiles ?? {})).get(contract.profile ?? 'default');
  if (!profile && contract.profile !== null && contract.profile !== 'default') {
    throw new UsageError(
      `${contract.path}: profile "${contract.profile}" is not among the profiles of ${CONFIG_FILE}.`,
    );
  }
  const reviewer = profile?.reviewer ?? null;
  const named = reviewer === null ? undefined : config.reviewers?.[reviewer];
  const stages = profile?.stages ?? ['commands', 'review'];
  return {
    reviewer,
    fixLevel: contract.fixLevel ?? named?.fix_level ?? 'major',
    promptFile: named?.prompt_file,
    human: stages.includes('human'),
    stages,
  };
}

function unreadable(reviewer: string | null, error: unknown): UsageError {
  return new UsageError(
    `${CONFIG_FILE}: $.reviewers.${reviewer}.prompt_file cannot be read. ${(error as Error).message}`,
  );
}
