import { expect, test, vi } from 'vitest';
import { checkEnvironment, probeEnvironment } from '../../scripts/evidence/credentials.ts';
import { redact, redactArtifact } from '../../scripts/evidence/redact.ts';

const VALUE = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';

test.each([
  `ghp_${VALUE}`,
  `sk-ant-${VALUE}`,
  `postgres://me:${VALUE}@db/x`,
  `Authorization: Bearer ${VALUE}`,
  `+API_KEY=${VALUE}`,
  `password: "${VALUE}"`,
  `+-----BEGIN RSA ${'PRIVATE'} KEY-----\n+${VALUE}${VALUE}\n+${VALUE}\n+-----END`,
])('masks a secret and keeps its lines: %#', (text) => {
  expect(redact(text)).not.toContain(VALUE.slice(-12));
  expect(redact(text).split('\n')).toHaveLength(text.split('\n').length);
});

test('leaves ordinary code alone', () => {
  const code = "const token = readToken(2);\npassword: string;\nlogin(password=args.password2)\napiKey: 'x-api-key'";
  expect(redact(code)).toBe(code);
});

test('an artifact loses addresses and home folders too', () => {
  expect(redactArtifact('ann@mail.test ran /home/ann/app with tape@5.1.0')).toBe(
    '[redacted] ran ~/app with tape@5.1.0',
  );
});

test('a check loses model credentials, and a probe loses all', () => {
  vi.stubEnv('OPENAI_API_KEY', VALUE).stubEnv('DB_PASSWORD', 'postgres');
  const pick = (env) => [env.OPENAI_API_KEY, env.DB_PASSWORD];
  expect(pick(checkEnvironment('/none', []))).toEqual([undefined, 'postgres']);
  expect(pick(checkEnvironment('/none', ['OPENAI_API_KEY']))).toEqual([VALUE, 'postgres']);
  expect(pick(probeEnvironment('/none'))).toEqual([undefined, undefined]);
  expect(redact(`${VALUE} postgres`)).toBe('[redacted] postgres');
  vi.unstubAllEnvs();
});
