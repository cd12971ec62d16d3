// The command that installed skills run. It unpacks the controller that lies beside it, and runs that.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { privateCache } from '../bundle/private-cache.js';

const NAME_LENGTH = 16;

const packed = readFileSync(join(dirname(realpathSync(process.argv[1])), 'controller'));
const bundle = join(privateCache(), createHash('sha256').update(packed).digest('hex').slice(0, NAME_LENGTH));
// Every file is compared on every call, because systems clear their temp folder one old file at a time.
for (const [path, text] of Object.entries(JSON.parse(gunzipSync(packed)))) {
  const file = join(bundle, path);
  if (existsSync(file) && readFileSync(file, 'utf8') === text) continue;
  const draft = `${file}.${randomUUID()}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, text);
  renameSync(draft, file);
}
import(pathToFileURL(join(bundle, 'scripts/main.js')).href);
