import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { queryGit, splitRecords } from './git.ts';

const DOTENV = /(^|\/)(\.env([.-][^/]+)?|[^/]+\.env|\.dev\.vars)$/;
const TEMPLATE_OR_CODE = /[./_-](example|sample|template|tmpl|dist|defaults|schema)(\.[^/]*)?$|\.([cm]?[jt]s|py|md)$/;
const KEY = /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)|\.netrc|\.pgpass|\.git-credentials)$|\.(p12|pfx|jks|keystore)$/;
/** A certificate or a slide deck has such a name too. */
const MAYBE_KEY = /\.(pem|key|p8)$/;
const FIXTURE = /(^|\/)(fixtures|__fixtures__|testdata)\//;
const TEST = /(^|\/)(tests?|__tests__|spec)\//;

/** Whether this file's job is to hold secrets. The throw-away keys of tests are part of a change like any other file. */
export function isSecretFile(root: string, path: string): boolean {
  if (FIXTURE.test(path)) return false;
  if (DOTENV.test(path)) return !TEMPLATE_OR_CODE.test(`/${path}`);
  if (TEST.test(path)) return false;
  if (!MAYBE_KEY.test(path)) return KEY.test(path);
  const file = join(root, path);
  return lstatSync(file, { throwIfNoEntry: false })?.isFile() === true && readFileSync(file).includes('PRIVATE KEY');
}

/** Those that git neither tracks nor ignores. */
export async function listSecretFiles(root: string): Promise<string[]> {
  const untracked = splitRecords(await queryGit(root, ['ls-files', '-z', '--others', '--exclude-standard']));
  return untracked.filter((path) => isSecretFile(root, path));
}
