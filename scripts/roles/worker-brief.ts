import type { WorkerAssignment } from '../workflow/assignment.ts';
import { quotedSection, quoteJson } from './brief-text.ts';
import type { Brief, BriefContext } from './role.ts';

const EXAMPLE = {
  status: 'completed',
  termination: 'completed',
  changed_files: ['src/a.js'],
  checks: [
    { criterion: 'AC-1', kind: 'command', check: 'npm test', exit_code: 0, result: 'pass', evidence: '4 passed' },
  ],
  tool_failures: [],
  artifacts: [],
  blocker: null,
};

/** Wraps a developer's or fixer's own part in what the two share. */
export function workerBrief(
  assignment: WorkerAssignment,
  { contract, cwd, files, unspecified }: BriefContext,
  guidance: string,
  own: Brief,
): Brief {
  const checks = assignment.checks.map(({ criterion, check }) => ({ criterion, check }));
  const waived = [...new Set(assignment.checks.flatMap(({ knownFailures = [] }) => knownFailures))];
  return {
    sections: [
      `# You are the ${assignment.role}`,
      `Work in ${cwd}. Write only there and in your staging directory, ${files.staging}. ${unspecified ? 'There is no specification beyond the goal below.' : `The confirmed specification is ${contract.path}.`}`,
      guidance,
      quotedSection('Goal', contract.goal),
      quotedSection('Scope bounds', contract.scope.text),
      ...own.sections,
      quotedSection('A hint from the user', assignment.hint),
      `## Checks to report\n\nReport one check for each of these, with \`criterion\` copied exactly. Commands run in \`bash -eo pipefail\` at the repository root, and the controller runs them again. Where \`check\` is null, verify it as you see fit.\n\n${quoteJson(checks)}`,
      waived.length > 0
        ? `These tests are known to fail, and are not yours to fix. Report a check in which only they fail as "pass", with its real exit code.\n\n${quoteJson(waived)}`
        : null,
      replyFormat(),
    ],
    task: {
      spec: unspecified ? null : contract.path,
      goal: contract.goal,
      scope: contract.scope.text,
      hint: assignment.hint,
      checks,
      ...own.task,
    },
    note: own.note,
  };
}

function replyFormat(): string {
  return `## Your reply

Your whole reply is one JSON object of 16 KiB at most, with no prose, fence, reasoning or transcript:

${JSON.stringify(EXAMPLE)}

- \`status\`: "completed" only if every check above passes and no tool failure is left unresolved. Otherwise "blocked" or "failed", with \`"blocker": {"message": "..."}\`. If the specification cannot be met, or a finding is wrong, "blocked" with the reason is a good answer. \`termination\` is always "completed".
- \`changed_files\`: 20 at most. Abbreviate a longer list to its folders; the controller knows which files changed.
- \`kind\`: "command" with its real \`exit_code\`, or "assertion" with a null one for something that you observed. \`result\`: "pass", "fail" or "blocked". 32 checks at most.
- \`tool_failures\`: up to 16 of \`{"tool", "error"}\`, only those that kept you from completing. With "completed" it must be empty: leave out a failure that you resolved, or that the task did not need. Each evidence, error and blocker text has 512 characters at most.
- For essential output that does not fit, write a file without credentials or personal data to your staging directory, cite it with \`artifact_path\` beside the excerpt, and declare it in \`artifacts\` as \`{"path", "bytes", "sha256"}\`: 8 files of 10 MiB at most.`;
}
