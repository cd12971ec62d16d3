import picomatch from 'picomatch';

const TEST_CASE = [
  '**/{test,tests,__tests__,testdata,__snapshots__,__fixtures__}/**',
  '{spec,e2e,fixtures}/**',
  '**/*{.,_,-}{test,spec,test-d}.*',
  '**/test{,s,_*,-*}.*',
  '**/*Test{,s}.{java,kt,cs,php,swift}',
  '**/*.{snap,ambr,bats,golden,expected}',
];
/** What a runner loads unasked, so that even a new one can change how old tests run. */
const RUNNER_CONFIG = [
  '**/{jest,vitest,vite,ava,playwright,karma}.{config,conf,setup,workspace}.*',
  '**/{.mocharc*,mocha.opts,.taprc,.npmrc,setupTests.*}',
  '**/{conftest.py,pytest.ini,.pytest.ini,pytest.toml,sitecustomize.py}',
  '**/__mocks__/**',
  '**/.cargo/config{,.toml}',
];
/** What tells a type checker, a linter or a coverage tool how strict to be. */
const JUDGING_SETTINGS = [
  '**/{tsconfig*.json,jsconfig.json,.flowconfig,mypy.ini,.mypy.ini,pyrightconfig.json}',
  '**/{.eslintrc*,.eslintignore,eslint.config.*,biome.json{,c},.oxlintrc.json,.golangci.*,{,.}clippy.toml}',
  '**/{{,.}ruff.toml,.flake8,{,.}pylintrc,.nycrc*,nyc.config.*,.c8rc*,.coveragerc,bunfig.toml}',
];
const CODE = ['**/*.{{,c,m}{js,ts},jsx,tsx,py,go,rs,rb,php,java,kt,scala,cs,swift,c,cc,cpp,ex,exs,lua,pl,sh,bash}'];
const DEPENDENCY_LIST = [
  '**/{package.json,pyproject.toml,Cargo.toml,Gemfile,go.mod,go.sum,requirements*.txt,npm-shrinkwrap.json}',
  '**/*{.lock,.lockb,-lock.json,-lock.yaml}',
];
const INERT = [
  '**/*.{md,mdx,rst,txt,adoc,pdf,png,jpg,jpeg,gif,svg,ico,json,yml,yaml,toml,ini,cfg,csv,lock,sum}',
  '**/{LICENSE,LICENCE,NOTICE,AUTHORS,README,CHANGELOG,CODEOWNERS,.*ignore,.gitattributes,.editorconfig,.gitkeep}',
];

const isNamedLikeTest = matchAny(TEST_CASE);

/** A workflow called `tests.yml` is none. */
export const isTestCase = (path: string): boolean => isNamedLikeTest(path) && !path.startsWith('.github/workflows/');
export const isRunnerConfig = matchAny(RUNNER_CONFIG);
export const isJudgingSetting = matchAny(JUDGING_SETTINGS);
/** A program's text, which does not load with a syntax error in it. */
export const isCode = matchAny(CODE);
export const listsDependencies = matchAny(DEPENDENCY_LIST);
/** Documentation, data and settings: nothing that executes. */
export const isInert = matchAny(INERT);

/** A glob that names a folder covers all that is in it, and a path matches itself whatever characters it holds. */
export function matchAny(globs: string[]): (path: string) => boolean {
  const matches = picomatch(
    globs.flatMap((glob) => (glob.includes('*') ? glob : [glob, `${glob}/**`])),
    { dot: true },
  );
  return (path) => globs.includes(path) || matches(path);
}
