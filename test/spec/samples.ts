import { parseContract } from '../../scripts/spec/parse.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';

export const FUEL = `# Fuel totals

## Goal
\`GET /fuel/total\` returns litres per vehicle.

## Acceptance criteria
- AC-1: Totals are per vehicle.
  Check: \`npm test -- fuel\`
- AC-2: An unknown flag is refused.
  Check: \`node cli.js --nope\`
  Expect: exit 2, output contains \`unknown flag\`
- AC-3: The README explains the unit.
  Assert: the usage section says that totals are in litres.

## Scope bounds
Existing endpoints keep their behaviour.
- Protected: \`migrations/**\`
- Tests that may change: \`test/fuel.test.js\`

## Risk focus
Rounding.
`;

export const parse = (source) => parseContract(source, 'IA.md');

/** A specification whose criteria start on line 4. */
export const withCriteria = (criteria) =>
  `## Goal\nAdd.\n## Acceptance criteria\n${criteria}\n\n## Scope bounds\nOnly src.\n`;

/** A specification whose scope starts on line 6. */
export const withScope = (scope) =>
  `## Goal\nAdd.\n## Acceptance criteria\n- Adds. Check: \`true\`\n## Scope bounds\n${scope}\n`;

export function folderWith(files) {
  const { root, write } = folderAt(temporaryFolder());
  write(files);
  return root;
}
