import { mkdirSync, symlinkSync } from 'node:fs';
import glob from 'fast-glob';
import { packPath } from '../../scripts/pack.ts';
import { findProgram } from '../../scripts/workspace/find-program.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';
import { startMockModel } from './mock-model.ts';

export const AGENT_CLIS = ['codex', 'claude', 'opencode'];

const RIPGREP = 'test/hosts/node_modules/@openai/*/vendor/*/codex-path/rg';
const TOOLS =
  'bash cat chmod cp cut dirname env git grep head ln ls mkdir mkfifo mv ps readlink rm sed sh sleep sort tail touch tr uname wc which';

/**
 * A user's machine: a home whose own settings point each of `hosts` at a mock model that plays `script`, and a PATH
 * that holds the pinned copies of those hosts and no other. `env` is the whole environment (`extendEnv: false`).
 */
export async function createMachine(hosts, script) {
  const { url, requests } = await startMockModel(script);
  const home = folderAt(temporaryFolder());
  for (const folder of ['bin', 'tmp']) mkdirSync(home.path(folder));
  symlinkSync(process.execPath, home.path('bin/node'));
  for (const tool of TOOLS.split(' ').filter(findProgram)) symlinkSync(findProgram(tool), home.path(`bin/${tool}`));
  // OpenCode would download ripgrep, and Codex ships a copy.
  symlinkSync(packPath(glob.sync(RIPGREP, { cwd: packPath('.') })[0]), home.path('bin/rg'));
  for (const host of hosts) symlinkSync(packPath(`test/hosts/node_modules/.bin/${host}`), home.path(`bin/${host}`));
  home.write({
    '.codex/config.toml': codexSettings(url),
    '.claude/settings.json': JSON.stringify(claudeSettings(url)),
    '.config/opencode/opencode.json': JSON.stringify(opencodeSettings(url)),
    '.gemini/settings.json': JSON.stringify(GEMINI_SETTINGS),
  });
  const env = {
    HOME: home.root,
    PATH: home.path('bin'),
    TMPDIR: home.path('tmp'),
    SHELL: home.path('bin/bash'),
    GOOGLE_GEMINI_BASE_URL: url,
    ...QUIET,
  };
  return { home, env, url, requests };
}

const QUIET = {
  MOCK_KEY: 'dummy',
  CLAUDE_CODE_MAX_RETRIES: '0',
  DISABLE_AUTOUPDATER: '1',
  DISABLE_TELEMETRY: '1',
  DISABLE_ERROR_REPORTING: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
  OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
  OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
  GEMINI_API_KEY: 'dummy',
  METADATA_SERVER_DETECTION: 'none',
  npm_config_offline: 'true',
};

const codexSettings = (url) => `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", metrics_exporter = "none", trace_exporter = "none" }

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
request_max_retries = 0
stream_max_retries = 0
`;

const claudeSettings = (url) => ({ apiKeyHelper: 'echo dummy', env: { ANTHROPIC_BASE_URL: url } });

const GEMINI_SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  model: { name: 'mock-default' },
  general: { maxAttempts: 1, enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
};

const opencodeSettings = (url) => ({
  model: 'mock/priced',
  share: 'disabled',
  enabled_providers: ['mock'],
  provider: {
    mock: {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
      models: {
        priced: { cost: { input: 4, output: 20 } },
        unpriced: { variants: { high: { reasoningEffort: 'high' } } },
      },
    },
  },
});
