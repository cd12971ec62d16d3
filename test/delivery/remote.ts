import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLoop } from '../fixtures/loop.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';

// Unlike the real one, it opens a second pull request for a branch if asked to.
const FAKE_GH = `case "$2" in
list) if [ -f "$OUT/head" ]; then
    printf '[{"url":"https://example.test/pull/1","state":"OPEN","headRefOid":"%s"}]' "$(git -C "$REMOTE" rev-parse "$(cat "$OUT/head")")"
  else echo '[]'; fi ;;
create) echo "$*" >> "$OUT/created"; cat > "$OUT/body"; echo "\${3#--head=}" > "$OUT/head"
  [ -z "$DIE" ] || kill -9 "$(cat "$OUT/controller")"
  echo https://example.test/pull/1 ;;
esac`;

export function writeScript(file, text) {
  writeFileSync(file, `#!/bin/sh\n${text}\n`);
  chmodSync(file, 0o755);
}

/** A loop whose repository has an author, a bare remote that logs its pushes, and a fake gh before any other on the PATH. */
export async function createDelivery(options = {}) {
  const loop = await createLoop(options);
  const [remote, bin] = [folderAt(temporaryFolder()), temporaryFolder()];
  remote.git('init', '-q', '--bare', '-b', 'main');
  loop.git('config', 'user.name', 'Test');
  loop.git('config', 'user.email', 'test@localhost');
  loop.git('remote', 'add', 'origin', remote.root);
  loop.git('push', '-q', 'origin', 'main');
  writeScript(remote.path('hooks/post-receive'), 'cat >> "$OUT/pushes"');
  writeScript(join(bin, 'gh'), FAKE_GH);
  const env = { PATH: `${bin}:${process.env.PATH}`, REMOTE: remote.root, GIT_CONFIG_GLOBAL: '/dev/null' };
  return {
    ...loop,
    remote,
    env,
    hook: (name, text) => writeScript(loop.path(`.git/hooks/${name}`), text),
    type: (args, more = {}) => loop.cli([...args, '--json'], { env: { ...env, ...more } }),
    count: (name) => loop.noted(name).split('\n').length - 1,
    filesOf: (commit) => loop.git('show', '--name-only', '--format=', commit).split('\n'),
    worktree: (name) => folderAt(`${loop.root}.worktrees/${name}`),
  };
}
