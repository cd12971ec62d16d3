import type { Severity } from '../schema/types.ts';

const RANKS: Record<Severity, number> = { minor: 0, major: 1, critical: 2 };

export function isAtLeast(severity: Severity, level: Severity): boolean {
  return RANKS[severity] >= RANKS[level];
}

export function worstFirst(a: { severity: Severity }, b: { severity: Severity }): number {
  return RANKS[b.severity] - RANKS[a.severity];
}
