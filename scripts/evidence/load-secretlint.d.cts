/** As much of a secretlint rule as is used here. */
export interface Rule {
  meta: { id: string };
  create(context: RuleContext, options: object): { file(source: { content: string }): void };
}

interface RuleContext {
  /** A rule passes what it found to its translator, and reports what that returns. */
  createTranslator(): (id: string, values?: Record<string, string>) => string[];
  report(finding: { message: string[]; range: [number, number] }): void;
}

export function loadRules(): Rule[];
