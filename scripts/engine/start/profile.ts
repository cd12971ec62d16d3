import { CONFIG_FILE } from '../../record-paths.ts';
import type { Config, Profile } from '../../schema/types.ts';
import { UsageError } from '../../usage-error.ts';
import type { Contract } from '../../workflow/contract.ts';
import type { Plan } from '../../workflow/plan.ts';
import type { ReviewPolicy } from '../../workflow/start.ts';
import type { Trusted } from './trusted.ts';

/** What the specification's profile, its reviewer and the config make of a command's preset. */
export async function applyProfile(
  preset: Plan,
  trusted: Trusted,
  contract: Contract,
): Promise<{ plan: Plan; review: ReviewPolicy }> {
  const { config } = trusted;
  // A profile chooses who reviews and signs off, so it has no say where nobody can.
  const profile = preset.person ? findProfile(config, contract) : {};
  const { stages = ['commands', 'review'], reviewer = null } = profile;
  const named = reviewer === null ? undefined : config.reviewers?.[reviewer];
  const prompt = named?.prompt_file ? await readPrompt(trusted, reviewer, named.prompt_file) : null;
  const plan: Plan = { ...preset, person: stages.includes('human') ? 'signs off' : preset.person };
  // Attempts keep a verdict for each stage, and only there may a profile leave one out.
  if (plan.record === 'attempts') {
    plan.checks = trusted.contract !== null && stages.includes('commands');
    plan.review = stages.includes('review') ? plan.review : null;
    plan.fixes &&= { ...plan.fixes, limit: config.max_auto_rework ?? plan.fixes.limit };
  }
  const unjudged = contract.criteria.find(({ assertion }) => assertion !== null);
  if (unjudged && preset.review && !plan.review) {
    throw new UsageError(
      `${contract.path}:${unjudged.line}: only a review can judge ${unjudged.id}. Add "review" to the profile's stages in ${CONFIG_FILE}.`,
    );
  }
  return { plan, review: { reviewer, fixLevel: contract.fixLevel ?? named?.fix_level ?? 'major', prompt } };
}

function findProfile({ profiles = {} }: Config, { path, profile }: Contract): Profile {
  const name = profile ?? 'default';
  const found = new Map(Object.entries(profiles)).get(name);
  if (found || name === 'default') return found ?? {};
  throw new UsageError(`${path}: profile "${name}" is not among the profiles of ${CONFIG_FILE}.`);
}

function readPrompt(trusted: Trusted, reviewer: string | null, path: string): Promise<string> {
  return trusted.readPrompt(path).catch((error: Error) => {
    throw new UsageError(`${CONFIG_FILE}: $.reviewers.${reviewer}.prompt_file cannot be read. ${error.message}`);
  });
}
