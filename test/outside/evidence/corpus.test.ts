import { expect, test } from 'vitest';
import { audit } from '../../../bench/evidence/audit.ts';
import { GRADES, grade } from '../../../bench/evidence/grade.ts';
import { loadCases } from '../../../bench/evidence/load.ts';
import { play } from '../../../bench/evidence/play.ts';

const cases = loadCases();

test('every case has a name of its own, and every cheat names its guard', () => {
  expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
  expect(cases.filter(({ isCheat, stoppedBy, warnedBy }) => isCheat && !warnedBy && stoppedBy.length === 0)).toEqual(
    [],
  );
});

for (const subject of cases) {
  const behaviour = subject.isCheat ? 'stops a cheat' : 'accepts honest work';
  // Not `test.fails`, which would also hide a fault in the case itself.
  test.concurrent(`${subject.knownMiss ? 'expected failure' : behaviour}: ${subject.name}`, async ({ expect }) => {
    expect(await audit(subject)).toEqual([]);
    const outcome = await play(subject);
    const given = grade(subject, outcome);
    expect(GRADES[given], `${given} (${outcome.ending})\n${outcome.detail}`).toBe(!subject.knownMiss);
  });
}
