import { digestOf } from '../../digest.ts';
import { ownVersion } from '../../pack.ts';
import { RECORDS } from '../../record-paths.ts';
import { type Annotation, annotationsOf } from '../annotations.ts';
import { terminalText } from '../terminal-text.ts';
import type { View } from '../view.ts';

const HELP = 'The message gives the evidence. `veriloop report` shows the whole verdict.';

/** SARIF 2.1.0, with one result for each finding or matter that is still open, in the shape that GitHub accepts. */
export function render(view: View): string {
  // GitHub ignores `suppressions`, and would raise an alert for an accepted finding.
  const annotations = annotationsOf(view).filter(({ accepted }) => !accepted);
  const rules = new Map(annotations.map(({ rule }) => [rule.id, rule.description]));

  const outcome = {
    level: view.outcome === 'passed' ? 'note' : 'error',
    message: message(`${view.headline}. ${view.summary}`),
  };
  const run = {
    tool: {
      driver: {
        name: 'Veriloop',
        version: ownVersion(),
        rules: [...rules].map(([id, text]) => ({
          id,
          shortDescription: { text },
          fullDescription: { text },
          help: { text: HELP },
        })),
      },
    },
    // A failure that left no finding must not read as a clean scan.
    invocations: [
      {
        executionSuccessful: view.outcome === 'passed' || annotations.some(({ level }) => level === 'error'),
        toolExecutionNotifications: [outcome],
      },
    ],
    results: annotations.map(resultOf),
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  const json = JSON.stringify(log, (_, value) => (typeof value === 'string' ? terminalText(value) : value), 2);
  // Printed in a GitHub job, `##[` would start a workflow command.
  return `${json.replaceAll('##[', '##\\u005b')}\n`;
}

function resultOf({ rule, level, title, detail, file, line, fingerprint }: Annotation): object {
  // One result without a location makes GitHub reject the whole file.
  const uri = terminalText(file ?? RECORDS)
    .split('/')
    .map(encodeURIComponent)
    .join('/');
  return {
    ruleId: rule.id,
    level,
    message: message(`${title}\n\n${detail}`),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } } }],
    // GitHub reads only the second.
    partialFingerprints: { 'veriloop/v1': fingerprint, primaryLocationLineHash: digestOf(fingerprint) },
  };
}

/** Even in a plain message, SARIF reads `[text](target)` as a link. */
function message(text: string): { text: string } {
  return { text: terminalText(text).replaceAll('](', '] (') };
}
