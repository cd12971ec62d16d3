import { terminalText } from '../terminal-text.ts';

/** HTML that the `html` tag made. Anything else is text. */
export class Markup {
  readonly source: string;
  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | null | undefined | Content[];

// With `#` and `:` escaped too, a page that is printed in a CI log cannot start a workflow command.
const SPECIAL = /[&<>"']|#(?=\[)|:(?=:)/g;

/** A template whose values are escaped, whoever wrote them. Its own indentation is dropped. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part.replace(/\n\s*/g, '\n') + render(values[index])).join(''));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return terminalText(String(content)).replace(SPECIAL, (character) => `&#${character.charCodeAt(0)};`);
}
