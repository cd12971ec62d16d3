import { diagnose } from '../../doctor/diagnose.ts';
import type { Diagnosis } from '../../doctor/diagnosis.ts';
import { countOf } from '../../wording.ts';
import { defineCommand, EXIT } from '../command.ts';

export const command = defineCommand({
  options: (yargs) => yargs.example('$0 doctor', 'Calls no model, and changes nothing in the project'),
  async run() {
    const checks = await diagnose();
    const count = (wanted: Diagnosis['status']): number => checks.filter(({ status }) => status === wanted).length;
    const width = Math.max(...checks.map(({ name }) => name.length));
    const total = `${countOf(count('fail'), 'failure')}, ${countOf(count('warn'), 'warning')}. No login or model was tried.`;
    return {
      exit: count('fail') > 0 ? EXIT.failure : EXIT.success,
      data: { ready: count('fail') === 0, checks },
      text: [...checks.map((check) => describe(check, width)), '', total].join('\n'),
    };
  },
});

function describe(check: Diagnosis, width: number): string {
  const label = `${check.status.padEnd('fail'.length)}  ${check.name.padEnd(width)}  `;
  const text = check.status !== 'ok' && check.remedy ? `${check.detail}\nFix: ${check.remedy}` : check.detail;
  return label + text.replaceAll('\n', `\n${' '.repeat(label.length)}`);
}
