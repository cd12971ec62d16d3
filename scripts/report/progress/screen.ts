import type { WriteStream } from 'node:tty';
import { createLogUpdate } from 'log-update';
import { formatLine, type Line, wrapLine } from './line.ts';
import { describeRunning, liveBlock, type Present, type Running } from './present.ts';

const FIRST_REMINDER_MS = 10_000;
const REMINDER_INTERVAL_MS = 5 * 60_000;

export interface Screen {
  /** Adds lines that stay. */
  print(lines: Line[]): void;
  /** Shows what is going on at this moment. */
  refresh(present: Present, now: number): void;
  close(): void;
}

export function openScreen(stream: NodeJS.WritableStream): Screen {
  const terminal = stream as WriteStream;
  const canRedraw = terminal.isTTY && terminal.columns > 0 && process.env.TERM !== 'dumb';
  return canRedraw ? openTerminal(terminal) : openLog(stream);
}

function openTerminal(stream: WriteStream): Screen {
  const hasColour = !process.env.NO_COLOR;
  // A hidden cursor would stay hidden if the process were killed.
  const block = createLogUpdate(stream, { showCursor: true });
  return {
    print(lines) {
      if (lines.length === 0) return;
      block.clear();
      stream.write(lines.map((line) => `${wrapLine(line, hasColour, stream.columns)}\n`).join(''));
    },
    refresh(present, now) {
      const lines = liveBlock(present, now).map((line) => formatLine(line, hasColour, stream.columns - 1));
      block(lines.join('\n'));
    },
    close: () => block.clear(),
  };
}

/** A log cannot be redrawn, so a step gets a line of its own only once it has gone on for a while. */
function openLog(stream: NodeJS.WritableStream): Screen {
  const reminders = new WeakMap<Running, number>();
  const print = (lines: Line[]): void => {
    for (const line of lines) stream.write(`${formatLine(line, false)}\n`);
  };
  return {
    print,
    refresh(present, now) {
      for (const running of present.running.values()) {
        if (now < (reminders.get(running) ?? running.since + FIRST_REMINDER_MS)) continue;
        reminders.set(running, now + REMINDER_INTERVAL_MS);
        print([describeRunning(running, now, '…')]);
      }
    },
    close() {},
  };
}
