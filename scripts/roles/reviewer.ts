import { redact, redactProse } from '../evidence/redact.ts';
import { findingLine } from '../findings/finding.ts';
import type { ReviewerAssignment } from '../workflow/assignment.ts';
import { guidance, quote, quoteJson } from './brief-text.ts';
import { blindnessMarker, changeBrief } from './change-brief.ts';
import { withTruePlaces } from './places.ts';
import { readReport } from './reply.ts';
import { reproSection } from './repro-brief.ts';
import type { RoleDefinition } from './role.ts';
import { REWORK_MARKER, roundSections } from './round-brief.ts';

const RECHECK_MARKER =
  "Mode: recheck. Judge from this brief and the checkout alone. Do not read `.agent-review/`, the user's own worktree or any other file of this run.";

const EXAMPLE = {
  summary: 'What the change does, in 2 to 6 sentences.',
  findings: [
    {
      severity: 'major',
      summary: 'An empty list throws',
      file: 'src/a.js',
      line: 12,
      trigger: 'total([])',
      repro:
        "node --input-type=module <<'EOF'\nimport assert from 'node:assert';\nimport { total } from './src/a.js';\nassert.equal(total([]), 0);\nEOF",
    },
  ],
  verified: ['What you examined and found right.'],
};

const REPLY_FORMAT = `## Your reply

A short report in prose, then, as the last fenced \`json\` block, an object like this one. The object alone is fine too.

${quote(JSON.stringify(EXAMPLE), 'json')}

- \`severity\` is "critical", "major" or "minor". \`summary\` is one line. \`file\` is relative to the checkout's root, and \`line\` is in the changed version.
- A finding may add \`spec\` (the clause that it violates), \`caused_by\` (the changed \`path:line\` behind a fault elsewhere), \`repro\` (a shell command, run from the root, that exits non-zero while the fault is there and 0 once it is fixed) and \`fix\`.
- If you could not read a changed text file, list it in \`unreviewed\`. The review is then done again.
- Give no verdict. The controller derives it from your findings.`;

export const reviewer: RoleDefinition<ReviewerAssignment> = {
  schema: 'review-result',
  place: 'reading',
  async brief({ target, independence, history, purpose, toRecheck, seat }, context) {
    const previous = history?.previous;
    const isRecheck = purpose === 'recheck';
    const change = await changeBrief(target, context, previous);
    const criteria = isRecheck ? [] : context.contract.criteria;
    const assertions = [
      ...criteria.flatMap(({ id, assertion }) => (assertion ? [{ criterion: id, assertion }] : [])),
      ...toRecheck.map((finding) => ({
        criterion: finding.slug,
        assertion: `This earlier finding is gone: ${findingLine(finding)}`,
      })),
    ];
    return {
      sections: [
        '# You are the reviewer',
        `${isRecheck ? 'Recheck earlier findings against' : 'Review'} the change in ${context.cwd}. Only read and search: change no file, fix nothing and cause no effect outside.`,
        isRecheck ? RECHECK_MARKER : previous ? REWORK_MARKER : blindnessMarker(independence),
        guidance('veriloop', isRecheck ? 'recheck' : 'method'),
        seat > 0 && !context.prompt ? guidance('veriloop', 'second') : null,
        ...change.sections,
        ...(history ? await roundSections(history, context) : []),
        suspiciousSection(context.suspiciousEdits ?? []),
        isRecheck ? null : await reproSection(target, context),
        assertions.length > 0
          ? `## Assertions to judge\n\nAdd \`assertions\` to your reply, with \`{"criterion", "result": "pass" or "fail", "evidence"}\` for each. One that you leave out fails.\n\n${quoteJson(assertions)}`
          : null,
        context.prompt && `## This repository's instructions to reviewers\n\n${context.prompt}`,
        REPLY_FORMAT,
      ],
      task: {
        ...change.task,
        purpose,
        independence,
        assertions,
        ...(context.suspiciousEdits && { suspicious_edits: context.suspiciousEdits.map(redact) }),
        ...(previous && { previous_findings: previous.failed.map(findingLine) }),
      },
    };
  },
  async accept(reply, { target }, context) {
    const { report, prose } = readReport('review-result', reply);
    const findings = await withTruePlaces(report.findings, target, context);
    return redactProse({ report: { ...report, findings }, prose: prose || report.summary });
  },
};

function suspiciousSection(edits: string[]): string | null {
  if (edits.length === 0) return null;
  return `## Suspicious edits\n\nThe controller noticed these edits, which can turn a check green without making the code right. Each may be honest. Read it, and report a finding if the purpose of the change does not call for it.\n\n${quote(redact(edits.join('\n')))}`;
}
