import { closeSync, constants, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

export type Listener = (chunk: string) => void;

export interface OutputPipes {
  /** The descriptors to hand to the child as its stdout and stderr. */
  writeEnds: [number, number];
  /** Reads what is left and closes both, without waiting for a stray process that still holds one. */
  drain(): void;
}

interface Pipe {
  writeEnd: number;
  /** Passes on what the pipe holds. False if it was empty. */
  read(): boolean;
  close(): void;
}

const LONGEST_PAUSE_MS = 16;
/** The most that a pipe can be made to hold, so that one read empties it. */
const buffer = Buffer.allocUnsafe(1024 * 1024);

/**
 * Real pipes for a child's stdout and stderr. Node's own are sockets: `> /dev/stderr` fails on those,
 * and a Node child prints nothing to them in a sandbox that denies networking.
 * They are polled, because macOS reports no event for a named pipe that a long write has filled, and the child would hang.
 */
export function openOutputPipes(out: string, err: string, onStdout: Listener, onStderr: Listener): OutputPipes {
  const [stdout, stderr] = [openPipe(out, onStdout), openPipe(err, onStderr)];
  let isOpen = true;
  const poll = (pauseMs: number): void => {
    if (!isOpen) return;
    if ([stdout.read(), stderr.read()].includes(true)) setImmediate(poll, 1);
    else setTimeout(poll, pauseMs, Math.min(2 * pauseMs, LONGEST_PAUSE_MS));
  };
  poll(1);
  return {
    writeEnds: [stdout.writeEnd, stderr.writeEnd],
    drain() {
      isOpen = false;
      stdout.close();
      stderr.close();
    },
  };
}

function openPipe(path: string, listener: Listener): Pipe {
  const readEnd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeEnd = openSync(path, constants.O_WRONLY);
  const decoder = new StringDecoder('utf8');
  const pass = (text: string) => text && listener(text);
  const read = (): boolean => {
    const length = readAvailable(readEnd);
    pass(decoder.write(buffer.subarray(0, length)));
    return length > 0;
  };
  return {
    writeEnd,
    read,
    close() {
      read();
      pass(decoder.end());
      closeSync(writeEnd);
      closeSync(readEnd);
    },
  };
}

function readAvailable(descriptor: number): number {
  try {
    return readSync(descriptor, buffer);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return 0;
    throw error;
  }
}
