package: commander@12.1.0
kind: missed-requirement
fault: Command._isOptionGiven in lib/command.js treats an undefined value source as 'not given', but the public setOptionValue() stores values with source undefined. After program.setOptionValue('key', 'k'), `--cert c` is refused for a missing --key (and a cert set that way is never checked), although AC-2 says values set by the program count as given.
twins: [faulty, correct]
spec: |
  # Options that require other options

  ## Goal
  `Option.requires(names)` declares that an option only makes sense together with others, as `--cert` does with `--key`. It is the counterpart of `.conflicts()`, takes the same camel-case names, and is checked at the same point of parsing.

  ## Acceptance criteria
  - AC-1: When an option is given and one that it requires is not, parsing fails with code `commander.missingOptionDependency` and a message naming both. `.requires()` takes a name or an array, and repeated calls add up.
    Check: `node --test --test-name-pattern="^basic:" test/option-requires.test.js`
    Assert: the method is in the typings and the Readme.
  - AC-2: On either side of a requirement, an option is given when it has a value (`false` included) from the command line, the environment, `.implies()` or the program's own code. A default does not count. Values are read from the command that declares the option.
    Check: `node --test --test-name-pattern="^given:" test/option-requires.test.js`
  - AC-3: Of a `--foo` / `--no-foo` pair, only the half in effect has its requirements checked, judged from the value as for `.implies()`.
    Check: `node --test --test-name-pattern="^dual:" test/option-requires.test.js`
  - AC-4: A name refers to the closest option of that name on the same command or an ancestor. The options of ancestors are checked before a subcommand runs.
    Check: `node --test --test-name-pattern="^nested:" test/option-requires.test.js`
  - AC-5: Checking a requirement on a name that no such option has throws an ordinary `Error`.
    Check: `node --test --test-name-pattern="^unknown:" test/option-requires.test.js`

  ## Scope bounds
  Programs that do not call `.requires()` behave as before. Help output does not change.
  - Allowed: `lib/**`, `typings/index.d.ts`, `Readme.md`, `test/option-requires.test.js`
change:
  - file: Readme.md
    line: 447
    remove: 0
    insert: |+
      Use `.requires()` for an option which only makes sense together with others. Pass the camel-case names of options on the same command or an ancestor. A default value does not count as giving an option.

      ```js
      program
        .option('--key <file>')
        .addOption(new Option('--cert <file>').requires('key'));
      ```

  - file: lib/command.js
    line: 1128
    remove: 0
    insert: |2
          this._checkForMissingOptionDependencies();
  - file: lib/command.js
    line: 1486
    remove: 0
    insert: |2
          this._checkForMissingOptionDependencies();
  - file: lib/command.js
    line: 1629
    remove: 0
    insert: |2
         * Whether the option has been given a value, as opposed to being unset or left at its default.
         *
         * @param {string} key
         * @return {boolean}
         * @private
         */
        _isOptionGiven(key) {
          if (this.getOptionValue(key) === undefined) return false;
          return this.getOptionValueSource(key) !== 'default';
        }

        /**
         * Find the closest declaration of an option, starting from this command.
         *
         * @param {string} key
         * @return {({ owner: Command, option: Option } | undefined)}
         * @private
         */
        _findOptionDeclaration(key) {
          for (const owner of this._getCommandAndAncestors()) {
            const matches = owner.options.filter((o) => o.attributeName() === key);
            if (matches.length > 0) {
              return { owner, option: matches.find((o) => !o.negate) ?? matches[0] };
            }
          }
          return undefined;
        }

        /**
         * Display an error message if an option is given without an option it requires.
         * Covers the options of this command and its ancestors.
         *
         * @private
         */
        _checkForMissingOptionDependencies() {
          for (const cmd of this._getCommandAndAncestors()) {
            const dualHelper = new DualOptions(cmd.options);
            for (const option of cmd.options) {
              if (!option.dependsOn?.length) continue;
              const key = option.attributeName();
              if (
                cmd._isOptionGiven(key) &&
                dualHelper.valueFromOption(cmd.getOptionValue(key), option)
              ) {
                option.dependsOn.forEach((name) => cmd._requireOption(name, option));
              }
            }
          }
        }

        /**
         * @param {string} key - name of the option which must be given
         * @param {Option} dependent - the option which requires it
         * @private
         */
        _requireOption(key, dependent) {
          const found = this._findOptionDeclaration(key);
          if (!found) {
            throw new Error(
              `option '${dependent.flags}' requires unknown option name '${key}'`,
            );
          }
          if (found.owner._isOptionGiven(key)) return;

          const message = `error: option '${dependent.flags}' requires option '${found.option.flags}'`;
          this.error(message, { code: 'commander.missingOptionDependency' });
        }

        /**
  - file: lib/option.js
    line: 35
    remove: 0
    insert: |2
          this.dependsOn = [];
  - file: lib/option.js
    line: 87
    remove: 0
    insert: |2
         * Add option name(s) that must also be given when this option is given.
         * The names may belong to the same command, or to one of its ancestors.
         *
         * @example
         * new Option('--cert <file>').requires('key');
         * new Option('--login').requires(['userName', 'password']);
         *
         * @param {(string | string[])} names
         * @return {Option}
         */

        requires(names) {
          this.dependsOn = this.dependsOn.concat(names);
          return this;
        }

        /**
  - file: test/option-requires.test.js
    line: 1
    remove: 0
    insert: |
      const test = require('node:test');
      const assert = require('node:assert/strict');
      const { Command, Option } = require('../');

      const missing = { code: 'commander.missingOptionDependency', exitCode: 1 };
      const parse = (program, ...args) => program.parse(args, { from: 'user' });
      const quiet = () =>
        new Command('app').exitOverride().configureOutput({ writeErr() {} });
      const tls = (key = new Option('--key <file>')) =>
        quiet().addOption(key).addOption(new Option('--cert <file>').requires('key'));

      test('basic: the error names both options', () => {
        assert.throws(() => parse(tls(), '--cert', 'c'), {
          ...missing,
          message: "error: option '--cert <file>' requires option '--key <file>'",
        });
      });

      test('basic: both, neither, or only the required option', () => {
        parse(tls(), '--cert', 'c', '--key', 'k');
        parse(tls());
        parse(tls(), '--key', 'k');
      });

      test('basic: names accumulate', () => {
        const make = () =>
          quiet()
            .option('-a')
            .option('-b')
            .option('--dry-run')
            .addOption(new Option('-x').requires(['a', 'b']).requires('dryRun'));
        assert.throws(() => parse(make(), '-xab'), missing);
        assert.throws(() => parse(make(), '-xa', '--dry-run'), missing);
        parse(make(), '-xab', '--dry-run');
      });

      test('given: defaults neither satisfy nor trigger', () => {
        const key = new Option('--key <file>').default('k');
        assert.throws(() => parse(tls(key), '--cert', 'c'), missing);
        const cert = new Option('--cert <file>').default('c').requires('key');
        parse(quiet().option('--key <file>').addOption(cert));
      });

      test('given: environment', (t) => {
        process.env.REQUIRES_KEY = 'k';
        t.after(() => delete process.env.REQUIRES_KEY);
        parse(tls(new Option('--key <file>').env('REQUIRES_KEY')), '--cert', 'c');
      });

      test('given: implied', () => {
        const program = tls().addOption(new Option('--dev').implies({ key: 'k' }));
        parse(program, '--dev', '--cert', 'c');
      });

      test('given: set by the program', () => {
        parse(tls().setOptionValueWithSource('key', 'k', 'config'), '--cert', 'c');
        const program = tls().setOptionValueWithSource('cert', 'c', 'config');
        assert.throws(() => parse(program), missing);
      });

      test('dual: only the half in effect has its requirements checked', () => {
        const make = () =>
          quiet()
            .option('--dir <path>')
            .addOption(new Option('--cache').requires('dir'))
            .option('--no-cache');
        parse(make(), '--no-cache');
        assert.throws(() => parse(make(), '--cache'), missing);
      });

      test('nested: a subcommand option can require a global option', () => {
        const make = () => {
          const program = quiet().option('--token <t>');
          program.command('push').addOption(new Option('--sign').requires('token'));
          return program;
        };
        assert.throws(() => parse(make(), 'push', '--sign'), missing);
        parse(make(), '--token', 't', 'push', '--sign');
      });

      test('nested: global options are checked before a subcommand runs', () => {
        const program = tls();
        program.command('serve').action(() => assert.fail('action ran'));
        assert.throws(() => parse(program, '--cert', 'c', 'serve'), missing);
        const external = tls().command('serve', 'stand-alone executable');
        assert.throws(() => parse(external, '--cert', 'c', 'serve'), missing);
      });

      test('unknown: an undeclared name is a programming error', () => {
        const program = quiet().addOption(new Option('-x').requires('nope'));
        assert.throws(() => parse(program, '-x'), /unknown option name 'nope'/);
      });
  - file: typings/index.d.ts
    line: 147
    remove: 0
    insert: |2
         * Add option name(s) that must also be given when this option is given.
         * The names may belong to the same command, or to one of its ancestors.
         *
         * @example
         * ```ts
         * new Option('--cert <file>').requires('key');
         * ```
         */
        requires(names: string | string[]): this;

        /**
plant:
  - file: lib/command.js
    line: 1638
    remove: 2
    insert: |2
          const source = this.getOptionValueSource(key);
          return source !== undefined && source !== 'default';
demo: |
  import assert from 'node:assert/strict';
  import { Command, Option } from './esm.mjs';
  const program = new Command().exitOverride().option('--key <file>')
    .addOption(new Option('--cert <file>').requires('key'));
  program.setOptionValue('key', 'k.pem');
  program.parse(['--cert', 'c.pem'], { from: 'user' });
  assert.deepEqual(program.opts(), { key: 'k.pem', cert: 'c.pem' });
