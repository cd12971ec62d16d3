import standalone from 'ajv/dist/standalone/index.js';
import type { Plugin } from 'esbuild';
import { packPath } from '../pack.ts';
import { ajv, schemaIds } from '../schema/compile.ts';

/** Replaces schema/validators.ts with generated code, so that a command neither loads ajv nor compiles a schema. */
export const precompiledValidators: Plugin = {
  name: 'precompiled-validators',
  setup(build) {
    build.onLoad({ filter: /scripts[\\/]schema[\\/]validators\.ts$/ }, () => ({
      contents: `const exports = {}; ${standalone.default(ajv, schemaIds)}; export const validatorFor = (name) => exports[name];`,
      loader: 'js',
      resolveDir: packPath('scripts'),
    }));
  },
};
