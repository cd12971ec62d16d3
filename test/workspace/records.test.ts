import { expect, test } from 'vitest';
import {
  bearsMarker,
  finishedSpecDigest,
  isUneditedReport,
  markReport,
  REPORT_MARKER,
} from '../../scripts/workspace/records.ts';

const report = markReport('# Review\n\n* goal_met=ffff is only text here\n', '0123abcd');

test.each([
  ['as written', report, true],
  ['with converted line ends and a byte order mark', `\uFEFF${report.replaceAll('\n', '\r\n')}`, true],
  ['without its last line end', report.trimEnd(), true],
  ['after a formatter', report.replace('\n#', '\n\n#').replace('* ', '- '), false],
  ['with a line added', `${report}Mine.\n`, false],
])('a report %s still names its finished specification', (_, text, isUnedited) => {
  expect(bearsMarker(text)).toBe(true);
  expect(finishedSpecDigest(text)).toBe('0123abcd');
  expect(isUneditedReport(text)).toBe(isUnedited);
});

test('only the marker line of a run that met its goal names a specification', () => {
  expect(finishedSpecDigest(markReport('A goal_met=ffff quoted\n', null))).toBeNull();
  expect(finishedSpecDigest(`Notes\n${report}`)).toBeNull();
});

test('a marker with no digests is still that of a report to replace', () => {
  const text = `${REPORT_MARKER}\n# Review\n`;
  expect([isUneditedReport(text), finishedSpecDigest(text)]).toEqual([true, null]);
});
