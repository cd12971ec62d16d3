import type { Event } from '../workflow/events.ts';
import { openScreen } from './progress/screen.ts';
import { Story } from './progress/story.ts';

const REFRESH_MS = 100;

export interface Progress {
  /** What the agent of the step `key` is doing. Only the process that launched it knows. */
  onActivity(key: string, text: string): void;
  stop(): void;
}

/** Shows what the journal gains from now on or, with `fromStart`, the whole run. Only reads, so any process may call it. */
export function followProgress(
  read: () => Event[],
  stream: NodeJS.WritableStream,
  { fromStart = false }: { fromStart?: boolean } = {},
): Progress {
  const screen = openScreen(stream);
  let story = new Story();
  const catchUp = (): void => {
    const events = read();
    if (!story.continuesIn(events)) story = new Story();
    screen.print(story.follow(events));
  };
  if (fromStart) catchUp();
  else screen.print(story.join(read()));

  const timer = setInterval(() => {
    catchUp();
    screen.refresh(story.present, Date.now());
  }, REFRESH_MS);
  return {
    onActivity(key, text) {
      if (!story.present.running.has(key)) catchUp();
      const running = story.present.running.get(key);
      if (running) running.activity = text;
    },
    stop() {
      clearInterval(timer);
      catchUp();
      screen.print(story.close());
      screen.close();
    },
  };
}
