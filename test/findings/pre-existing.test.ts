import { describe, expect, test } from 'vitest';
import { markPreExisting } from '../../scripts/findings/pre-existing.ts';
import { diffHunks } from '../../scripts/workspace/diff.ts';
import { lines } from '../fixtures/stage.ts';
import { createProject } from '../workspace/project.ts';

const BASE = { a: lines(100) };
const without = (text, ...numbers) => text.replace(new RegExp(`^line (${numbers.join('|')})\n`, 'gm'), '');

/** The windows of real diffs. Each state is the whole worktree. */
async function windowsOf(previous, candidate, anchors = []) {
  const project = createProject(BASE);
  const commitOnly = (files) => {
    project.git('rm', '-rq', '.');
    return project.commit(files);
  };
  const [base, then, now] = [project.git('rev-parse', 'HEAD'), commitOnly(previous), commitOnly(candidate)];
  const repository = await project.open();
  const windows = {
    change: await diffHunks(repository, base, now),
    reviewed: await diffHunks(repository, base, then),
    rework: await diffHunks(repository, then, now),
    anchors,
  };
  const mark = (more) => markPreExisting([{ source: 'review', severity: 'major', title: 't', ...more }], windows)[0];
  /** The lines of a file at which a finding is the change's own, as `[first, last]` runs. */
  const own = (file = 'a', more = {}) => {
    const runs = [];
    for (let line = 1; line <= 200; line++) {
      if (mark({ file, line, ...more }).pre_existing) continue;
      if (runs.at(-1)?.[1] === line - 1) runs.at(-1)[1] = line;
      else runs.push([line, line]);
    }
    return runs.map((run) => run.join('-'));
  };
  return { mark, own };
}

describe('a finding is not pre-existing', () => {
  test('3 lines from a line that any round changed, and is at 4, whatever its severity', async () => {
    const { own } = await windowsOf(
      { a: lines(100, { 20: 'x', 21: 'y' }) },
      { a: lines(100, { 20: 'x', 21: 'y', 60: 'z' }) },
    );
    expect(own()).toEqual(['17-24', '57-63']);
    expect(own('a', { severity: 'minor' })).toEqual(['17-24', '57-63']);
    expect(own('untouched')).toEqual([]);
  });

  test('10 lines from a failing finding of the previous review, and is at 11', async () => {
    const anchors = [
      { file: 'a', line: 50 },
      { file: 'b', line: 80 },
      { file: 'a', line: null },
    ];
    expect((await windowsOf({ ...BASE, b: '1\n' }, { ...BASE, b: '2\n' }, anchors)).own()).toEqual(['40-60']);
  });

  test('10 lines from where that finding has moved to', async () => {
    const moved = { a: 'new\n'.repeat(40) + BASE.a };
    expect((await windowsOf(BASE, moved, [{ file: 'a', line: 60 }])).own()).toEqual(['1-43', '50-70', '90-110']);
  });

  test('3 lines on either side of a deletion, and is at 4', async () => {
    expect((await windowsOf(BASE, { a: without(BASE.a, 50, 51) })).own()).toEqual(['47-52']);
  });

  test('3 lines from what the rework took back, be it an added line or a deletion', async () => {
    const previous = { a: without(lines(100, { 10: 'line 10\ncheck' }), 50) };
    expect((await windowsOf(previous, BASE)).own()).toEqual(['8-13', '47-53']);
  });

  test('in a renamed file, only near an edit or an earlier finding', async () => {
    expect((await windowsOf(BASE, { b: BASE.a })).own('b')).toEqual([]);
    const { own } = await windowsOf(BASE, { b: lines(100, { 10: 'x' }) }, [{ file: 'a', line: 50 }]);
    expect(own('b')).toEqual(['7-13', '40-60']);
  });

  test('anywhere, if something else ties it to the change or it cannot be placed', async () => {
    const { mark } = await windowsOf(BASE, { a: lines(100, { 10: 'x' }) });
    const isOld = (more) => Boolean(mark({ file: 'far', line: 90, ...more }).pre_existing);
    const ran = (base, candidate) => ({ reproduction: { base, candidate } });
    const tied = [
      { severity: 'critical' },
      { file: null },
      { line: null },
      { spec: 'AC-1' },
      { caused_by: 'a:13' },
      ran('pass', 'fail'),
    ];
    expect(tied.filter(isOld)).toEqual([]);
    const loose = [{}, { caused_by: 'a:14' }, ran('fail', 'fail'), ran('blocked', 'fail'), ran('pass', 'pass')];
    expect(loose.filter(isOld)).toEqual(loose);
    expect(mark({ file: 'far', line: 90 }).severity).toBe('major');
  });
});
