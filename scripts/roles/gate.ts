import { cp, lstat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { redactProse } from '../evidence/redact.ts';
import { findingPathProblems } from '../schema/meaning/gate-result.ts';
import type { GateAssignment } from '../workflow/assignment.ts';
import { guidance, quote } from './brief-text.ts';
import { blindnessMarker, changeBrief } from './change-brief.ts';
import { withTruePlaces } from './places.ts';
import { readReport, refuseProblems } from './reply.ts';
import { type BriefContext, InvalidReply, type RoleDefinition } from './role.ts';

export const gate: RoleDefinition<GateAssignment> = {
  schema: 'gate-result',
  place: 'running',
  async brief(assignment, context) {
    const { target, independence, snapshot } = assignment;
    const change = await changeBrief(target, context);
    return {
      sections: [
        '# You are the gate',
        `Probe snapshot ${snapshot}, checked out in ${context.cwd}. In it, write only under \`.probes/\`. Fix nothing and cause no effect outside.`,
        blindnessMarker(independence),
        guidance('veriloop', 'gate'),
        ...change.sections,
        replyFormat(assignment),
      ],
      task: { ...change.task, independence, snapshot },
    };
  },
  async accept(reply, { snapshot, target }, context) {
    const { report } = readReport('gate-result', reply);
    if (report.snapshot !== snapshot)
      throw new InvalidReply(`$.snapshot: must be "${snapshot}", the one that was frozen`);
    const placed = await withTruePlaces(report.findings, target, context);
    const findings = placed.map((finding) => ({ ...finding, line: finding.line ?? 0 }));
    refuseProblems([...findingPathProblems(findings)]);
    // The other fields of a probe are the controller's to fill in.
    const probes = report.probes.map(({ category, purpose, check, result, evidence }) => ({
      category,
      ...(purpose && { purpose }),
      check,
      result,
      evidence,
    }));
    return { report: redactProse({ ...report, probes, findings }), files: await keepProbeFiles(context) };
  },
};

function replyFormat({ snapshot, independence }: GateAssignment): string {
  const probes = [
    {
      category: 'boundary',
      purpose: 'What it tests, in one line.',
      check: 'node .probes/1/empty.js',
      result: 'pass',
      evidence: 'What it printed.',
    },
  ];
  return `## Your reply

One JSON object, alone or as the last fenced \`json\` block:

${quote(JSON.stringify({ gate: 'hold', snapshot, independence, probes, findings: [] }), 'json')}

- \`gate\`: "hold" if every probe passed and you found no fault, "fail" if you found one, "blocked" if you could not probe.
- \`category\`: "assertion", "boundary", "differential", "failure", "mutation", "property" or "state". \`result\`: "pass", "fail" or "blocked". The nth probe in the list keeps its files in \`.probes/<n>/\`.
- A finding is \`{"severity": "failed", "title", "file", "line", "evidence", "probe"}\`: the broken invariant in one line, a file relative to the root, a line or 0, the smallest reproduction, and the number of the probe that shows it. It is all that a fixer will see.`;
}

async function keepProbeFiles({ cwd, files }: BriefContext): Promise<string | null> {
  const written = join(cwd, '.probes');
  if (!(await lstat(written).catch(() => null))?.isDirectory()) return null;
  await cp(written, files.probes, { recursive: true, filter: isPlain });
  return basename(files.probes);
}

/** A link could carry a file from outside the checkout to a fixer. */
async function isPlain(path: string): Promise<boolean> {
  const stats = await lstat(path);
  return stats.isFile() || stats.isDirectory();
}
