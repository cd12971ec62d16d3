import { executeApart } from '../../engine/execute-apart.ts';
import { openSession } from '../../engine/session.ts';
import { FORMAT_NAMES, renderAs } from '../../report/formats.ts';
import { checkResultOf, viewCheck } from '../../report/views/check.ts';
import { PRESETS } from '../../workflow/plan.ts';
import { checkText } from '../check-text.ts';
import { defineCommand, EXIT } from '../command.ts';
import { BASE_OPTION, CHECKS_OPTION, TRUST_OPTION } from '../options.ts';
import { outcomeOf } from '../outcome.ts';
import { answeringQuestions } from '../questions.ts';
import { SPEC_OPTION, SPEC_POSITIONAL, specRequest } from '../spec-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('specification', SPEC_POSITIONAL)
      .option('spec', SPEC_OPTION)
      .options({
        base: BASE_OPTION,
        'trust-branch': TRUST_OPTION,
        checks: CHECKS_OPTION,
        format: { choices: FORMAT_NAMES, describe: 'Print a report in this format' },
      })
      .example('$0 check', 'In a pre-push hook')
      .example('$0 check --format github', 'Annotate a pull request'),
  async run({ specification, spec, base, trustBranch, checks, format, json }) {
    const session = openSession();
    const named = specRequest(session.root, { specification, spec });
    const request = { plan: PRESETS.check, host: null, ...named, base, trustBranch, checks };
    const decision = await answeringQuestions(session, request, json, (each) => executeApart(session, each));
    if (!decision.result) return outcomeOf(decision);
    const result = checkResultOf(decision.run, decision.result);
    return {
      exit: result.passed ? EXIT.success : EXIT.failure,
      data: result,
      text: format ? await renderAs(format, viewCheck(result)) : checkText(result),
      isDocument: format !== undefined,
    };
  },
});
