/** The demo's repository before the run. */
export const PROJECT: Record<string, string> = {
  'fuel.mjs': 'export function totals(fills) {\n  throw new Error("not implemented");\n}\n',
  'fuel.test.mjs': `import assert from "node:assert/strict";
import test from "node:test";
import { totals } from "./fuel.mjs";

test("adds up the fills of each vehicle", () => {
  const fills = [["van", 30], ["car", 12], ["van", 25]];
  assert.deepEqual(totals(fills), { van: 55, car: 12 });
});
`,
  'IA.md': `# Fuel totals

## Goal
\`totals(fills)\` returns the litres that each vehicle was filled with.

## Acceptance criteria
- AC-1: The fills of one vehicle are added up.
  Check: \`node --test fuel.test.mjs\`

## Scope bounds
Only \`fuel.mjs\` changes.
`,
};
