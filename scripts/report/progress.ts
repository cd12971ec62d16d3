import { type Event, startOf } from '../workflow/events.ts';
import { progressLines } from './progress-lines.ts';
import { terminalText } from './terminal-text.ts';

const REFRESH_MS = 100;

export interface Progress {
  onActivity(key: string, text: string): void;
  stop(): void;
}

/** Prints what the journal gains from now on. */
export function followProgress(read: () => Event[], stream: NodeJS.WritableStream): Progress {
  let printed = read().length;
  const { contract, base } = startOf(read());
  const print = (line: string): void => void stream.write(`${terminalText(line)}\n`);
  const catchUp = (): void => {
    const events = read();
    for (; printed < events.length; printed++) progressLines(events.slice(0, printed + 1)).forEach(print);
  };
  print(`${contract.path}: ${contract.title}. The change is measured from ${base.ref}.`);
  const timer = setInterval(catchUp, REFRESH_MS);
  return {
    onActivity() {},
    stop() {
      clearInterval(timer);
      catchUp();
    },
  };
}
