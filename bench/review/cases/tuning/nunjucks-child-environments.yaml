package: nunjucks@3.2.4
kind: broken-caller
fault: A child's asyncFilters and extensionsList are refreshed only by its own registrations and Template._compile. The untouched src/precompile.js reads them directly, so precompiling with a child whose parent gained an extension or async filter after createChild fails with 'unknown block tag' or compiles the filter as sync.
twins: [faulty, correct]
spec: |
  # Child environments

  ## Goal
  `env.createChild(loaders, opts)` gives a full Environment that builds on `env`, so that each site of an application can share one set-up.

  ## Acceptance criteria
  - AC-1: A child uses only the loaders given to it (none by default). It starts with the compile and render options of its parent; `opts` overrides them.
    Check: `node --test test/child.test.js`
  - AC-2: A child has the globals, filters (sync and async), tests and extensions of all its ancestors, including those added after it was created. Templates that are already compiled are not recompiled.
    Check: `node --test test/child.test.js`
  - AC-3: What a child registers wins over an inherited entry of that name and never affects the parent. `removeExtension` and the new `removeFilter`, `removeGlobal` and `removeTest` remove only an entry of that environment itself, which uncovers the inherited one.
    Check: `node --test test/child.test.js`

  ## Scope bounds
  Environments without a parent behave as before. As today, a loader or extension instance is registered with one environment only. The bundles in browser/ are rebuilt at release and stay as they are.
  - Allowed: `src/**`, `test/**`
change:
  - file: src/environment.js
    line: 22
    remove: 0
    insert: |
      var inheritance = require('./inheritance');
  - file: src/environment.js
    line: 127
    remove: 0
    insert: |2
      
        /**
         * An environment with its own loaders that builds on this one's options,
         * globals, filters, tests and extensions.
         */
        _proto.createChild = function createChild(loaders, opts) {
          var child = new Environment(loaders || [], inheritance.childOptions(this.opts, opts));
          return inheritance.link(child, this);
        };
  - file: src/environment.js
    line: 135
    remove: 1
    insert: |2
          inheritance.own(this).extensionsList.push(extension);
  - file: src/environment.js
    line: 143
    remove: 1
    insert: |2
          var own = inheritance.own(this);
          own.extensionsList = lib.without(own.extensionsList, extension);
  - file: src/environment.js
    line: 156
    remove: 0
    insert: |2
        _proto.removeGlobal = function removeGlobal(name) {
          delete this.globals[name];
          return this;
        };
  - file: src/environment.js
    line: 165
    remove: 1
    insert: |2
            inheritance.own(this).asyncFilters.push(name);
  - file: src/environment.js
    line: 170
    remove: 0
    insert: |2
        _proto.removeFilter = function removeFilter(name) {
          var own = inheritance.own(this);
          own.asyncFilters = lib.without(own.asyncFilters, name);
          delete this.filters[name];
          return this;
        };
  - file: src/environment.js
    line: 180
    remove: 0
    insert: |2
        _proto.removeTest = function removeTest(name) {
          delete this.tests[name];
          return this;
        };
  - file: src/inheritance.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      var lib = require('./lib');

      // Options that shape compiling and rendering. The rest (express, watch and
      // so on) describe how one environment was set up.
      var INHERITED_OPTIONS = ['autoescape', 'dev', 'lstripBlocks', 'tags', 'throwOnUndefined', 'trimBlocks'];
      var TABLES = ['globals', 'filters', 'tests', 'extensions'];
      function childOptions(parentOpts, overrides) {
        var opts = lib.extend({}, overrides);
        INHERITED_OPTIONS.forEach(function (name) {
          if (opts[name] === undefined) {
            opts[name] = parentOpts[name];
          }
        });
        return opts;
      }

      // An inherited filter is async unless the child has replaced it.
      function asyncFilters(env) {
        return env.parentEnv.asyncFilters.filter(function (name) {
          return !lib.hasOwnProp(env.filters, name);
        }).concat(env._own.asyncFilters);
      }

      // The parser asks extensions in order, so the child's own come first.
      function extensionsList(env) {
        return env._own.extensionsList.concat(env.parentEnv.extensionsList.filter(function (extension) {
          return !lib.hasOwnProp(env.extensions, extension.__name);
        }));
      }

      /**
       * Make `child` look up in `parent` whatever it does not define itself.
       */
      function link(child, parent) {
        child.parentEnv = parent;
        child._own = {
          asyncFilters: [],
          extensionsList: []
        };
        TABLES.forEach(function (table) {
          child[table] = Object.create(parent[table]);
        });
        Object.defineProperties(child, {
          asyncFilters: {
            get: function get() {
              return asyncFilters(child);
            }
          },
          extensionsList: {
            get: function get() {
              return extensionsList(child);
            }
          }
        });
        return child;
      }

      /**
       * The holder of the lists that `env` itself has registered.
       */
      function own(env) {
        return env._own || env;
      }
      module.exports = {
        childOptions: childOptions,
        link: link,
        own: own
      };
  - file: test/child.test.js
    line: 1
    remove: 0
    insert: |
      'use strict';

      const test = require('node:test');
      const assert = require('node:assert');
      const nunjucks = require('..');
      const make = (opts) => new nunjucks.Environment([], opts);
      const tag = (name, text) => ({
        tags: [name],
        parse(parser, nodes) {
          parser.advanceAfterBlockEnd(parser.nextToken().value);
          return new nodes.CallExtension(this, 'run');
        },
        run: () => text
      });

      test('options and loaders', () => {
        const parent = make({autoescape: false});
        const loader = {getSource: (path) => ({src: '{{ "<" }}', path})};
        assert.equal(parent.createChild(loader).render('a'), '<');
        assert.equal(parent.createChild([], {autoescape: true}).renderString('{{ "<" }}'), '&lt;');
        assert.throws(() => parent.createChild().render('a'), /not found/);
      });
      test('registrations are inherited, later ones too', async () => {
        const parent = make().addGlobal('g', 1);
        const child = parent.createChild().createChild();
        parent.addTest('one', (v) => v === 1).addExtension('T', tag('t', 'x'));
        parent.addFilter('slow', (v, cb) => setImmediate(cb, null, v + 1), true);
        const out = await new Promise((resolve) => {
          child.renderString('{% t %}{{ g is one }}{{ g | slow }}', {}, (err, res) => resolve(err || res));
        });
        assert.equal(out, 'xtrue2');
      });
      test('a child overrides without touching its parent', () => {
        const parent = make().addExtension('T', tag('t', 'p'));
        parent.addFilter('f', (v, cb) => cb(null, 'p'), true);
        const child = parent.createChild().addExtension('T', tag('t', 'c')).addFilter('f', () => 'c');
        assert.equal(child.renderString('{% t %}{{ 1 | f }}'), 'cc');
        assert.equal(parent.renderString('{% t %}{{ 1 | f }}'), 'pp');
        child.removeExtension('T');
        child.removeExtension('T');
        child.addGlobal('range', 1).addTest('odd', () => false);
        child.removeFilter('f').removeGlobal('range').removeTest('odd');
        assert.equal(child.renderString('{% t %}{{ 1 | f }}{{ range(2) }}{{ 1 is odd }}'), 'pp0,1true');
      });
plant:
  - file: src/environment.js
    line: 146
    remove: 1
    insert: |2
          return inheritance.resolve(this);
  - file: src/environment.js
    line: 156
    remove: 0
    insert: |2
          inheritance.resolve(this);
  - file: src/environment.js
    line: 183
    remove: 1
    insert: |2
          return inheritance.resolve(this);
  - file: src/environment.js
    line: 189
    remove: 1
    insert: |2
          return inheritance.resolve(this);
  - file: src/environment.js
    line: 551
    remove: 0
    insert: |2
            inheritance.resolve(this.env);
  - file: src/inheritance.js
    line: 45
    remove: 13
    insert: |2
        return resolve(child);
  - file: src/inheritance.js
    line: 61
    remove: 0
    insert: |2
       * Merge the lists that the compiler works from down the chain of parents.
       */
      function resolve(env) {
        if (env.parentEnv) {
          resolve(env.parentEnv);
          env.asyncFilters = asyncFilters(env);
          env.extensionsList = extensionsList(env);
        }
        return env;
      }

      /**
  - file: src/inheritance.js
    line: 69
    remove: 1
    insert: |2
        own: own,
        resolve: resolve
demo: |
  import assert from 'node:assert';
  import n from './index.js';
  const p=new n.Environment([]);const env=p.createChild();
  p.addFilter('slow',(v,cb)=>cb(null,v),true);
  const go=env=>n.precompileString('{{ 1 | slow }}',{name:'a',env}).replace(/hole_[0-9]+/g,'hole');
  assert.equal(go(env),go(p));
