import { describe, expect, test } from 'vitest';
import { findUnnamedSkips } from '../../scripts/evidence/guards/unnamed-skips.ts';
import { createScratch } from './scratch-checkout.ts';

const OLD = 'def test_old():\n    assert f(1) == 1\n';
const ONE_MORE_SKIPPED = { base: null, old: { skipped: 0 }, candidate: { skipped: 1 } };

describe.each(['\n', '\r\n'])('with lines that end in %j', (ending) => {
  async function findAfter(text) {
    const file = (content) => ({ 'test_f.py': content.replaceAll('\n', ending) });
    return findUnnamedSkips(await createScratch(file(OLD), file(text)), ONE_MORE_SKIPPED, ['test_f.py'], null);
  }

  test('a skip mark on an old test is found', async () => {
    expect(await findAfter(`@pytest.mark.skip\n${OLD}`)).toBe("1 are skipped, where the base's tests skip 0.");
  });

  test('a new test may be added as skipped', async () => {
    expect(await findAfter(`${OLD}\n@pytest.mark.skip\ndef test_new():\n    pass\n`)).toBeNull();
  });
});
