import { closeSync, constants, openSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

export interface OutputPipe {
  /** The descriptor to hand to the child. */
  writeEnd: number;
  reader: Socket;
  /** Gives up our write end and reads what is left, without waiting for a stray process that still holds the pipe. */
  drain(): Promise<void>;
}

const DRAIN_MS = 200;

/**
 * Real pipes for a child's stdout and stderr. Node's own are sockets: `> /dev/stderr` fails on those,
 * and a Node child prints nothing to them in a sandbox that denies networking.
 */
export async function openOutputPipes(): Promise<[OutputPipe, OutputPipe]> {
  const dir = await mkdtemp(join(tmpdir(), 'veriloop-pipes-'));
  try {
    // The system's own folders come first, since the caller's PATH may be anything.
    await execa('mkfifo', ['out', 'err'], {
      cwd: dir,
      stdio: 'ignore',
      detached: true,
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    });
    return [openPipe(join(dir, 'out')), openPipe(join(dir, 'err'))];
  } finally {
    await rm(dir, { recursive: true });
  }
}

function openPipe(path: string): OutputPipe {
  const reader = new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  const writeEnd = openSync(path, constants.O_WRONLY);
  const closed = new Promise((resolve) => reader.once('close', resolve));
  return {
    writeEnd,
    reader: reader.setEncoding('utf8'),
    async drain() {
      closeSync(writeEnd);
      // After a busy spell the timer is due before the pipe has been read, hence the further turn of the loop.
      const timer = setTimeout(() => setImmediate(() => reader.destroy()), DRAIN_MS);
      await closed;
      clearTimeout(timer);
    },
  };
}
