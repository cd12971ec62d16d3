import { writeFence } from './backticks.ts';
import { type Block, LABEL_LEVEL } from './blocks.ts';

/** Blocks as Markdown again, in one spelling. */
export function writeBlocks(blocks: Block[]): string {
  return blocks
    .map((block, index) => (block.depth > 0 && blocks[index - 1]?.depth ? '\n' : '\n\n') + writeBlock(block))
    .join('')
    .trim();
}

function writeBlock(block: Block): string {
  const indent = '  '.repeat(block.depth);
  switch (block.type) {
    case 'heading':
      return block.level === LABEL_LEVEL ? block.title.text : `### ${block.title.text}`;
    case 'table':
      return block.markdown;
    case 'code':
      return indent + writeFence(block.language, block.value).replaceAll('\n', `\n${indent}`);
    case 'text':
      return (
        (block.opensItem ? `${indent.slice(2)}- ` : indent) + block.phrases.map(({ text }) => text).join(`\n${indent}`)
      );
  }
}
