import type { Finding } from '../schema/types.ts';

/** A finding as its source states it, before it is identified. */
export type FindingDraft = Pick<Finding, 'source' | 'severity' | 'title'> & Partial<Omit<Finding, 'slug' | 'failed'>>;
