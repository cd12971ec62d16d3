import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../scripts/usage-error.ts';
import { documents, FUZZ } from './generated-documents.ts';
import { parse } from './samples.ts';

test('any input gives a sound contract, or a usage error that names one of its lines', { timeout: 0 }, () => {
  fc.assert(
    fc.property(documents, (source) => {
      let criteria = [];
      try {
        ({ criteria } = parse(source));
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        const line = Number(/^IA\.md:([1-9]\d*): \S/.exec(error.message)?.[1]);
        expect(line).toBeLessThanOrEqual(source.split(/\r\n?|\n/).length);
        return;
      }
      expect(new Set(criteria.map(({ id }) => id)).size).toBe(criteria.length);
      expect(criteria.every(({ text, command, assertion, manual }) => text && (command || assertion || manual))).toBe(
        true,
      );
    }),
    FUZZ,
  );
});
