import { ownVersion } from '../../pack.ts';
import { type Annotation, annotationsOf } from '../annotations.ts';
import { terminalText } from '../terminal-text.ts';
import type { View } from '../view.ts';

/** SARIF 2.1.0, with one result for each finding or matter that is still open. */
export function render(view: View): string {
  const annotations = annotationsOf(view);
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
        rules: [...rules].map(([id, description]) => ({ id, shortDescription: { text: description } })),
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

function resultOf({ rule, level, title, detail, file, line, fingerprint, accepted }: Annotation): object {
  const uri = file && terminalText(file).split('/').map(encodeURIComponent).join('/');
  return {
    ruleId: rule.id,
    level,
    message: message(`${title}\n\n${detail}`),
    ...(uri && { locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } } }] }),
    partialFingerprints: { 'veriloop/v1': fingerprint },
    ...(accepted && { suppressions: [{ kind: 'external', status: 'accepted' }] }),
  };
}

/** Even in a plain message, SARIF reads `[text](target)` as a link. */
function message(text: string): { text: string } {
  return { text: terminalText(text).replaceAll('](', '] (') };
}
