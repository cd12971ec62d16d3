import { isAtLeast } from '../../findings/finding.ts';
import { CONFIG_FILE } from '../../record-paths.ts';
import type { Config, Profile } from '../../schema/types.ts';
import { describeError, UsageError } from '../../usage-error.ts';
import type { Contract } from '../../workflow/contract.ts';
import type { Plan } from '../../workflow/plan.ts';
import type { HostAbilities, Reviewer, ReviewPolicy } from '../../workflow/start.ts';
import type { Trusted } from './trusted.ts';

/** What the specification's profile, its reviewer and the config make of a command's preset. */
export async function applyProfile(
  preset: Plan,
  host: HostAbilities | null,
  trusted: Trusted,
  contract: Contract,
): Promise<{ plan: Plan; review: ReviewPolicy }> {
  const { config } = trusted;
  // A profile chooses who reviews and signs off, so it has no say where nobody can.
  const profile = preset.person ? findProfile(config, contract) : {};
  const { stages = ['commands', 'review'] } = profile;
  const names = [profile.reviewer ?? null].flat();
  while (names.length < preset.reviewers) names.push(names[0] ?? null);
  const reviewers = (await Promise.all(names.map((name) => readReviewer(trusted, name)))) as ReviewPolicy['reviewers'];
  const levels = names.map((name) => (name === null ? undefined : config.reviewers?.[name]?.fix_level) ?? 'major');
  const fixLevel = contract.fixLevel ?? levels.reduce((lowest, level) => (isAtLeast(level, lowest) ? lowest : level));

  const plan: Plan = { ...preset, person: stages.includes('human') ? 'signs off' : preset.person };
  const isSerial = host !== null && !host.parallel;
  if (isSerial || config.gate === 'after') plan.gate &&= 'after';
  if (isSerial) plan.prd &&= 'after';
  // Attempts keep a verdict for each stage, and only there may a profile leave one out.
  if (plan.record === 'attempts') {
    plan.checks = stages.includes('commands');
    plan.review = stages.includes('review') ? plan.review : null;
    plan.fixes &&= { ...plan.fixes, limit: config.max_auto_rework ?? plan.fixes.limit };
  }
  const unjudged = contract.criteria.find(({ assertion }) => assertion !== null);
  if (unjudged && preset.review && !plan.review) {
    throw new UsageError(
      `${contract.path}:${unjudged.line}: only a review can judge ${unjudged.id}. Add "review" to the profile's stages in ${CONFIG_FILE}.`,
    );
  }
  return { plan, review: { reviewers, fixLevel } };
}

function findProfile({ profiles = {} }: Config, { path, profile }: Contract): Profile {
  const name = profile ?? 'default';
  const found = new Map(Object.entries(profiles)).get(name);
  if (found || name === 'default') return found ?? {};
  throw new UsageError(`${path}: profile "${name}" is not among the profiles of ${CONFIG_FILE}.`);
}

async function readReviewer({ config, readPrompt }: Trusted, name: string | null): Promise<Reviewer> {
  const path = name === null ? undefined : config.reviewers?.[name]?.prompt_file;
  try {
    return { name, prompt: path ? await readPrompt(path) : null };
  } catch (error) {
    throw new UsageError(
      `${CONFIG_FILE}: $.reviewers.${name}.prompt_file cannot be read. ${describeError(error as Error)}`,
    );
  }
}
