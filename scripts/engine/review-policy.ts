import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../schema/types.ts';
import type { Contract } from '../spec/contract.ts';
import { CONFIG_FILE } from '../store/records.ts';
import { UsageError } from '../usage-error.ts';
import type { ReviewPolicy } from '../workflow/events.ts';

export function reviewPolicy(root: string, config: Config, contract: Contract): ReviewPolicy {
  const profile = new Map(Object.entries(config.profiles ?? {})).get(contract.profile ?? 'default');
  if (!profile && contract.profile !== null && contract.profile !== 'default') {
    throw new UsageError(
      `${contract.path}: profile "${contract.profile}" is not among the profiles of ${CONFIG_FILE}.`,
    );
  }
  const reviewer = profile?.reviewer ?? null;
  const named = reviewer === null ? undefined : config.reviewers?.[reviewer];
  return {
    reviewer,
    fixLevel: contract.fixLevel ?? named?.fix_level ?? 'major',
    prompt: named?.prompt_file ? readPrompt(root, named.prompt_file, `reviewers.${reviewer}.prompt_file`) : null,
    human: profile?.stages?.includes('human') ?? false,
  };
}

function readPrompt(root: string, path: string, key: string): string {
  try {
    return readFileSync(join(root, path), 'utf8');
  } catch (error) {
    throw new UsageError(`${CONFIG_FILE}: $.${key} cannot be read. ${(error as Error).message}`);
  }
}
