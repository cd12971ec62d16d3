package: commander@12.1.0
kind: vacuous-test
fault: "The test 'help: does not reveal the value' runs `--help deploy`, which prints the parent program's help (its command list also matches /deploy .*<token>/) and never renders argument descriptions. It stays green when Help.argumentDescription prints the variable's value; it should run `deploy --help`. The source is right."
twins: [faulty]
spec: |
  # Command-arguments from the environment

  ## Goal
  `Argument.env(name)` lets a command-argument come from an environment variable, as `Option.env()` does for options, so that CI jobs can keep things like tokens off the command line.

  ## Acceptance criteria
  - AC-1: An argument takes its value from the command line, else from its variable (an empty one counts as set), else from its default. Operands still fill arguments from the left.
    Check: `node --test --test-name-pattern="^priority:" test/argument-env.test.js`
  - AC-2: A set variable satisfies a required argument. Without it the argument is reported missing as before.
    Check: `node --test --test-name-pattern="^required:" test/argument-env.test.js`
  - AC-3: The value goes through `.choices()` or the custom parser. Commander's part of the message for a rejected value names the variable and not the value. For a variadic argument the variable is a single element.
    Check: `node --test --test-name-pattern="^processing:" test/argument-env.test.js`
  - AC-4: Help shows `env: NAME` for such an argument, even one without a description, and never the variable's value.
    Check: `node --test --test-name-pattern="^help:" test/argument-env.test.js`
    Assert: the method is in the typings and the Readme.

  ## Scope bounds
  Arguments without `.env()` behave as before. `.args` still holds only what was on the command line, and the choice of command to run does not depend on these variables. Each behaviour in the criteria needs a regression test that would fail if it broke.
  - Allowed: `lib/**`, `typings/index.d.ts`, `Readme.md`, `test/argument-env.test.js`
change:
  - file: Readme.md
    line: 610
    remove: 0
    insert: |+
      Use `.env()` to read an argument from an environment variable when it is not on the command line. The variable takes priority over the default, and supplies a single value even for a variadic argument.

      ```js
      program.addArgument(new commander.Argument('<token>').env('DEPLOY_TOKEN'));
      ```

  - file: lib/argument.js
    line: 20
    remove: 0
    insert: |2
          this.envVar = undefined;
  - file: lib/argument.js
    line: 79
    remove: 0
    insert: |2
         * Set environment variable to use when the argument is not on the command line.
         *
         * @example
         * new Argument('<token>', 'access token').env('DEPLOY_TOKEN');
         *
         * @param {string} name
         * @return {Argument}
         */

        env(name) {
          this.envVar = name;
          return this;
        }

        /**
  - file: lib/command.js
    line: 1304
    remove: 1
    insert: |2
            if (
              arg.required &&
              this.args[i] == null &&
              !this._hasArgumentEnv(arg)
            ) {
  - file: lib/command.js
    line: 1321
    remove: 0
    insert: |2
         * Whether the argument has an environment variable, and that variable is set.
         *
         * @param {Argument} argument
         * @return {boolean}
         * @private
         */

        _hasArgumentEnv(argument) {
          return !!argument.envVar && process.env[argument.envVar] !== undefined;
        }

        /**
         * Get the processed value of an argument from its environment variable.
         *
         * @param {Argument} argument
         * @return {*}
         * @private
         */

        _parseArgumentEnv(argument) {
          const value = process.env[argument.envVar];
          if (!argument.parseArg) return argument.variadic ? [value] : value;

          return this._callParseArg(
            argument,
            value,
            argument.defaultValue,
            `error: value from env '${argument.envVar}' is invalid for argument '${argument.name()}'.`,
          );
        }

        /**
  - file: lib/command.js
    line: 1347
    remove: 1
    insert: |2
            if (index >= this.args.length && this._hasArgumentEnv(declaredArg)) {
              value = this._parseArgumentEnv(declaredArg);
            } else if (declaredArg.variadic) {
  - file: lib/help.js
    line: 135
    remove: 2
    insert: |2
          // If there are any arguments with a description or env then return all the arguments.
          if (cmd.registeredArguments.some((arg) => arg.description || arg.envVar)) {
  - file: lib/help.js
    line: 352
    remove: 0
    insert: |2
          if (argument.envVar) {
            extraInfo.push(`env: ${argument.envVar}`);
          }
  - file: test/argument-env.test.js
    line: 1
    remove: 0
    insert: |
      const test = require('node:test');
      const assert = require('node:assert/strict');
      const { Command, Argument } = require('../');

      const token = () => new Argument('<token>', 'access token').env('SHIP_TOKEN');
      const region = () => new Argument('[region]').default('eu').env('SHIP_REGION');

      function build(args) {
        const result = { out: '', err: '' };
        const program = new Command('ship').exitOverride().configureOutput({
          writeOut: (str) => (result.out += str),
          writeErr: (str) => (result.err += str),
        });
        const deploy = program.command('deploy');
        args.forEach((arg) => deploy.addArgument(arg));
        deploy.action((...values) => {
          result.values = values.slice(0, args.length);
        });
        return { program, deploy, result };
      }

      function run(args, line, env = {}) {
        const { program, result } = build(args);
        Object.assign(process.env, env);
        try {
          program.parse(line.split(' '), { from: 'user' });
        } catch (err) {
          if (!err.code?.startsWith('commander.')) throw err;
          result.code = err.code;
        } finally {
          Object.keys(env).forEach((name) => delete process.env[name]);
        }
        return result;
      }

      test('priority: command line, then environment, then default', () => {
        const env = { SHIP_REGION: 'us' };
        assert.deepEqual(run([region()], 'deploy ap', env).values, ['ap']);
        assert.deepEqual(run([region()], 'deploy', env).values, ['us']);
        assert.deepEqual(run([region()], 'deploy').values, ['eu']);
      });

      test('priority: an empty variable is a value', () => {
        assert.deepEqual(run([region()], 'deploy', { SHIP_REGION: '' }).values, ['']);
      });

      test('priority: operands fill arguments from the left', () => {
        const env = { SHIP_TOKEN: 't', SHIP_REGION: 'us' };
        const { values } = run([token(), region()], 'deploy x', env);
        assert.deepEqual(values, ['x', 'us']);
      });

      test('required: satisfied by the variable, missing without it', () => {
        assert.deepEqual(run([token()], 'deploy', { SHIP_TOKEN: 't' }).values, ['t']);
        assert.equal(run([token()], 'deploy').code, 'commander.missingArgument');
      });

      test('processing: the custom parser is applied', () => {
        const arg = new Argument('<count>').argParser(Number).env('SHIP_COUNT');
        assert.deepEqual(run([arg], 'deploy', { SHIP_COUNT: '3' }).values, [3]);
      });

      test('processing: a rejected value is reported by variable name', () => {
        const arg = region().choices(['eu', 'us']);
        const { code, err } = run([arg], 'deploy', { SHIP_REGION: 'mars' });
        assert.equal(code, 'commander.invalidArgument');
        assert.match(err, /SHIP_REGION/);
        assert.doesNotMatch(err, /mars/);
      });

      test('processing: a variadic argument gets one element', () => {
        const hosts = () => new Argument('<hosts...>').env('SHIP_HOSTS');
        const env = { SHIP_HOSTS: 'a b' };
        for (const arg of [hosts(), hosts().choices(['a b'])]) {
          assert.deepEqual(run([arg], 'deploy', env).values, [['a b']]);
        }
      });

      test('help: names the variable', () => {
        const { deploy } = build([token()]);
        assert.match(deploy.helpInformation(), /access token \(env: SHIP_TOKEN\)/);
      });

      test('help: lists an argument without a description', () => {
        const { deploy } = build([region()]);
        assert.match(deploy.helpInformation(), /region .*env: SHIP_REGION/);
      });

      test('help: does not reveal the value', () => {
        const env = { SHIP_TOKEN: 'hunter2' };
        const { code, out, err } = run([token()], 'deploy --help', env);
        assert.equal(code, 'commander.helpDisplayed');
        assert.match(out, /deploy .*<token>/);
        assert.doesNotMatch(out + err, /hunter2/);
      });
  - file: typings/index.d.ts
    line: 54
    remove: 0
    insert: |2
        envVar?: string;
  - file: typings/index.d.ts
    line: 86
    remove: 0
    insert: |2
         * Set environment variable to use when the argument is not on the command line.
         */
        env(name: string): this;

        /**
plant:
  - file: test/argument-env.test.js
    line: 91
    remove: 1
    insert: |2
        const { code, out, err } = run([token()], '--help deploy', env);
demo: |
  // Make help print the variable's value, in a copy: the tests must notice.
  import assert from 'node:assert/strict';
  import fs from 'node:fs';
  import os from 'node:os';
  import path from 'node:path';
  import { spawnSync } from 'node:child_process';
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'argument-env-'));
  try {
    for (const f of ['index.js', 'package.json', 'lib', 'test']) fs.cpSync(f, path.join(dir, f), { recursive: true });
    const run = () => spawnSync(process.execPath, ['--test', 'test/argument-env.test.js'], { cwd: dir }).status;
    assert.equal(run(), 0);
    const file = path.join(dir, 'lib/help.js');
    const src = fs.readFileSync(file, 'utf8');
    const line = 'extraInfo.push(`env: ${argument.envVar}`);';
    assert.ok(src.includes(line));
    fs.writeFileSync(file, src.replace(line, () => line + ' if (process.env[argument.envVar]) extraInfo.push(process.env[argument.envVar]);'));
    assert.notEqual(run(), 0, 'the tests pass although help reveals the value');
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
