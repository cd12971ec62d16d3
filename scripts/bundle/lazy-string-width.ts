import type { Plugin } from 'esbuild';

const NAME = 'string-width';

/** yargs measures its help with string-width, whose Unicode tables take longer to load than Node does. ASCII needs none. */
export const lazyStringWidth: Plugin = {
  name: 'lazy-string-width',
  setup(build) {
    build.onResolve({ filter: /^string-width$/, namespace: 'file' }, ({ resolveDir }) => ({
      path: resolveDir,
      namespace: NAME,
    }));
    build.onLoad({ filter: /.*/, namespace: NAME }, ({ path }) => ({
      contents: String.raw`export default (text, options) =>
        /^[ -~\n]*$/.test(text) ? text.replaceAll('\n', '').length : require('${NAME}').default(text, options);`,
      resolveDir: path,
    }));
  },
};
