import { expect, test } from 'vitest';
import { createProject } from './project.ts';

const KEY = ['-----BEGIN', 'PRIVATE KEY-----\r\n'].join(' ');

test('a snapshot leaves out untracked dotenv files and keys, and nothing that only looks like one', async () => {
  const secret = ['.env', '.env.local', 'api/prod.env', 'tests/.env', 'id_ed25519', 'tls/server.key', 'app.p12'];
  const plain = [
    '.env.example',
    '.env.local.sample',
    'example.env',
    '.env.d.ts',
    'env',
    'id_rsa.pub',
    'test/throw-away.pem',
    'fixtures/.env',
  ];
  const project = createProject({ '.env.test': 'A=1' });
  project.write({
    ...Object.fromEntries([...secret, ...plain].map((path) => [path, KEY])),
    'ca.pem': 'A certificate',
    '.env.test': 'A=2',
  });
  expect((await project.changes()).map((change) => change.split(' ')[1]).sort()).toEqual(
    [...plain, 'ca.pem', '.env.test'].sort(),
  );
});
