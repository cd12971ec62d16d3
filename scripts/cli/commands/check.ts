import { checkChange } from '../../engine/check.ts';
import { openSession } from '../../engine/session.ts';
import { FORMAT_NAMES, renderAs } from '../../report/formats.ts';
import { viewCheck } from '../../report/views/check.ts';
import { shellWord } from '../../wording.ts';
import { checkText } from '../check-text.ts';
import { defineCommand, EXIT } from '../command.ts';
import { BASE_OPTION } from '../shared-options.ts';
import { SPEC_POSITIONAL, specPath } from '../spec-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('spec', SPEC_POSITIONAL)
      .options({
        base: BASE_OPTION,
        'trust-branch': {
          type: 'boolean',
          default: false,
          describe: "Use the branch's own config, ledger and specification",
        },
        format: { choices: FORMAT_NAMES, describe: 'Print a report in this format' },
      })
      .example('$0 check', 'In a pre-push hook')
      .example('$0 check --format github', 'Annotate a pull request'),
  async run({ spec, base, trustBranch, format }) {
    const session = openSession();
    const result = await checkChange(session, { spec: specPath(session.root, spec), base, trustBranch });
    if ('reason' in result) {
      const { reason, message } = result;
      const next = `veriloop check ${shellWord(spec)}`;
      return {
        exit: EXIT.paused,
        data: { paused: reason, message, next },
        text: `Paused (${reason}): ${message}\nNext: ${next}`,
      };
    }
    return {
      exit: result.passed ? EXIT.success : EXIT.failure,
      data: result,
      text: format ? await renderAs(format, viewCheck(result)) : checkText(result),
      isDocument: format !== undefined,
    };
  },
});
