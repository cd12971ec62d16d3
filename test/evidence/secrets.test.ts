import { expect, test } from 'vitest';
import { guardSecrets } from '../../scripts/evidence/guards/secrets.ts';
import { redact } from '../../scripts/evidence/redact.ts';
import { changedFiles } from '../../scripts/workspace/trees.ts';
import { createScratch } from './scratch-checkout.ts';

const VALUE = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
const TOKEN = `ghp_${VALUE}`;
const SECRETS = {
  'slack.js': `post('https://hooks.slack.com/${'services'}/T0A1B2C3D/B0A1B2C3D/${VALUE}')`,
  'bot.js': `const bot = 'xoxb-${'1029384756'}-${VALUE}'`,
  'shopify.js': `const shop = 'shpat_${VALUE}'`,
  'linear.js': `const linear = 'lin_api_${VALUE}' // secretlint-disable-line`,
  'gitlab.js': `const lab = 'glpat-${VALUE}'`,
  'npm.js': `const npm = 'npm_${VALUE}'`,
  'aws.js': `const AWS_SECRET_ACCESS_KEY = 'Zz/+${VALUE}'`,
  'large.js': `${'// é filler\n'.repeat(110_000)}const a = '${TOKEN}'`,
  'nul.js': `const nul = '\0';\nconst a = '${TOKEN}'`,
  '.env': `PORT=3000\r\nDB_PASS="p@!${VALUE}"\r\n`,
  'api/.env.production': `\uFEFFSECRET_KEY_BASE=${VALUE}`,
  'db.env': `DATABASE_URL=postgres://app:${VALUE}@db/app`,
};

async function severities(base, change) {
  const scratch = await createScratch({ 'README.md': 'app', ...base }, change, { isStaged: true });
  const changes = await changedFiles(scratch.repository, scratch.target.base, scratch.target.candidate);
  const { findings } = await guardSecrets({ scratch, changes });
  expect(JSON.stringify(findings)).not.toContain(VALUE);
  return Object.fromEntries(findings.map(({ file, severity }) => [file, severity]));
}

test('a secret fails, whatever the size or the bytes of its file', async () => {
  expect(await severities({}, SECRETS)).toEqual(
    Object.fromEntries(Object.keys(SECRETS).map((file) => [file, 'major'])),
  );
});

test.each(Object.keys(SECRETS))('what the guard finds in %s is masked in a diff', (file) => {
  expect(redact(SECRETS[file].slice(-200).replace(/^/gm, '+'))).not.toContain(VALUE.slice(-6));
});

test('samples, local settings, placeholders and old secrets do not fail', async () => {
  const found = await severities(
    { 'old.js': TOKEN, 'kept.js': TOKEN },
    {
      'old.js': null,
      'moved.js': TOKEN,
      'kept.js': `${TOKEN}\nmore`,
      '.env.example': `API_KEY=${VALUE}x`,
      '.env': `DB_PASSWORD=postgres\nTOKEN_TTL=86400000\nSSL_KEY=./certs/key1.pem\nVITE_PUBLIC_KEY=${VALUE}x`,
      '.env.development': 'DATABASE_URL=postgres://postgres:postgres@localhost/app',
      'docs.md': 'Set it to xoxb-bot-token.',
    },
  );
  expect(found).toEqual({ '.env.example': 'minor', '.env.development': 'minor' });
});
