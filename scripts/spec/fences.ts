import type { BlockOf } from './blocks.ts';
import { Fault } from './fault.ts';
import type { Field } from './labels.ts';
import { codePhrase, joinPhrases } from './phrase.ts';

const SHELLS = /^(sh|bash|shell|zsh|console|shell-?session)$/;

/** What a code block under a criterion says: a check, the output that a bare `Expect:` announced, or nothing. */
export function readFence({ language, value, line }: BlockOf<'code'>, before: Field | undefined): Field | null {
  const announced = before?.value.text === '' ? before.label : null;
  if (announced === 'expect') {
    const lead = { line, text: 'output contains', prose: 'output contains' };
    return { label: 'expect', value: joinPhrases([lead, codePhrase(line, value)]) };
  }
  if (isShell(language) || (announced === 'check' && language === '')) {
    return { label: 'check', value: codePhrase(line, withoutPrompts(value, line)) };
  }
  if (language !== '') return null;
  throw new Fault(line, 'is this block a command? Fence it as `sh` to run it, or as `text` to keep it as an example.');
}

export function isShell(language: string): boolean {
  return SHELLS.test(language);
}

function withoutPrompts(script: string, line: number): string {
  if (!/^\$ /m.test(script)) return script;
  if (script.split('\n').every((each) => /^($|\$ |#)/.test(each))) return script.replace(/^\$ /gm, '');
  throw new Fault(
    line,
    'this block mixes commands with their output. Keep the commands, and put the output in "Expect:".',
  );
}
