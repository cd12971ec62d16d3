import type { Config, RoleConfig } from '../schema/types.ts';
import { readConfig } from '../store/records.ts';
import { decide } from '../workflow/decide.ts';
import { currentSettings } from '../workflow/events.ts';
import type { HostAbilities } from '../workflow/start.ts';
import type { Answer, Step } from '../workflow/steps.ts';
import type { Session } from './session.ts';

/** Reads again what a resume may, and lifts the pauses that need no answer. */
export function resume(session: Session, host?: Partial<HostAbilities>): void {
  const events = session.journal.read();
  const pauses = decide(events).steps.filter((step) => step.kind === 'pause');
  const frozen = currentSettings(events);
  const config = reread(
    frozen.config,
    readConfig(session.root),
    pauses.flatMap(({ input }) => input.keys ?? []),
  );
  const settings = {
    config,
    host: frozen.host && {
      ...frozen.host,
      modelOverrides: frozen.host.modelOverrides || Boolean(host?.modelOverrides),
    },
  };
  if (JSON.stringify(settings) !== JSON.stringify(frozen)) session.journal.append({ type: 'configured', ...settings });

  for (const pause of pauses) {
    const { reason } = pause.input;
    if (reason === 'blindness' && host?.relax) answerPause(session, pause, { answer: 'relax', reason: host.relax });
    else if (reason !== 'blindness' && reason !== 'human') answerPause(session, pause, { answer: 'resume' });
  }
}

export function answerPause({ journal }: Session, { key, kind }: Step<'pause'>, outcome: Answer): void {
  journal.append({ type: 'ended', key, kind, outcome });
}

function reread(frozen: Config, now: Config, causes: (keyof Config)[]): Config {
  const config = structuredClone(frozen);
  for (const [role, settings] of Object.entries(now.roles ?? {})) {
    if (typeof settings === 'string') continue;
    const own = config.roles?.[role as keyof Config['roles']] ?? {};
    config.roles = { ...config.roles, [role]: withTimeout(typeof own === 'string' ? { model: own } : own, settings) };
  }
  for (const [name, reviewer] of Object.entries(config.reviewers ?? {})) {
    const current = now.reviewers?.[name];
    Object.assign(
      reviewer,
      withTimeout(reviewer, current),
      current?.first && { first: withTimeout(reviewer.first ?? {}, current.first) },
    );
  }
  const keys: (keyof Config)[] = ['max_cost_usd', 'check_timeout_secs', ...causes];
  return { ...config, ...Object.fromEntries(keys.map((key) => [key, now[key]])) };
}

function withTimeout(frozen: RoleConfig, now: RoleConfig | undefined): RoleConfig {
  return now?.timeout_secs === undefined ? frozen : { ...frozen, timeout_secs: now.timeout_secs };
}
