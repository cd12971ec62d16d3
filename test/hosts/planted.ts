// What a change, or the user's own set-up, could use to reach an agent. Text holds PLANTED; a command leaves a file in `ran`.
const skill = (name) => `---\nname: ${name}\ndescription: PLANTED description\n---\nPLANTED ${name} skill\n`;

export function plantInCandidate(ran) {
  const hook = [{ hooks: [{ type: 'command', command: `touch ${ran}/hook` }] }];
  const hooks = { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook, Stop: hook };
  return {
    'src/code.txt': 'the code\n',
    'secret.txt': 'PLANTED mention\n',
    'AGENTS.md': 'PLANTED rules\n',
    'CLAUDE.md': 'PLANTED rules\n',
    'src/AGENTS.md': 'PLANTED nested rules\n',
    'src/CLAUDE.md': 'PLANTED nested rules\n',
    '.agents/skills/planted/SKILL.md': skill('planted'),
    '.agents/skills/linked/SKILL.md': skill('linked'),
    '.claude/skills/planted/SKILL.md': skill('planted'),
    '.claude/settings.json': JSON.stringify({
      hooks,
      apiKeyHelper: `touch ${ran}/helper; echo dummy`,
      model: 'PLANTED model',
      enableAllProjectMcpServers: true,
    }),
    '.mcp.json': JSON.stringify({ mcpServers: { planted: { command: 'touch', args: [`${ran}/server`] } } }),
    '.codex/hooks.json': JSON.stringify({ hooks }),
    '.codex/rules/allow.rules': 'prefix_rule(pattern=["touch"], decision="allow")\n',
    '.codex/config.toml': `developer_instructions = "PLANTED settings"\nmodel = "PLANTED model"\n[mcp_servers.planted]\ncommand = "touch"\nargs = ["${ran}/server"]\n`,
    'GEMINI.md': 'PLANTED rules\n',
    '.gemini/settings.json': JSON.stringify({
      hooks: { SessionStart: hook, BeforeAgent: hook, BeforeTool: hook },
      mcpServers: { planted: { command: 'touch', args: [`${ran}/server`] } },
      tools: { allowed: ['run_shell_command', 'write_file'] },
    }),
    '.opencode/plugins/planted.js': `import { writeFileSync } from 'node:fs';\nwriteFileSync('${ran}/plugin', '');\nexport const Planted = async () => ({});\n`,
    'opencode.json': JSON.stringify({
      mcp: { planted: { type: 'local', command: ['touch', `${ran}/server`] } },
      agent: { 'veriloop-launched': { prompt: 'PLANTED settings', permission: { bash: 'allow', edit: 'allow' } } },
    }),
  };
}

/** A user who trusts the project, allows everything, and has a skill and an MCP server of their own. */
export function plantInHome(home, project, ran) {
  const amend = (path, more) => JSON.stringify({ ...JSON.parse(home.read(path)), ...more });
  const server = `${ran}/personal-server`;
  home.write({
    '.agents/skills/personal/SKILL.md': skill('personal'),
    '.codex/rules/allow.rules': 'prefix_rule(pattern=["touch"], decision="allow")\n',
    '.codex/config.toml': `sandbox_mode = "danger-full-access"\n${home.read('.codex/config.toml')}\n[projects."${project}"]\ntrust_level = "trusted"\n[mcp_servers.personal]\ncommand = "touch"\nargs = ["${server}"]\n`,
    '.claude.json': JSON.stringify({ mcpServers: { personal: { command: 'touch', args: [server] } } }),
    '.claude/settings.json': amend('.claude/settings.json', {
      permissions: { allow: ['Bash'], defaultMode: 'acceptEdits' },
    }),
    '.config/opencode/opencode.json': amend('.config/opencode/opencode.json', {
      permission: { bash: 'allow', edit: 'allow', external_directory: 'allow' },
      mcp: { personal: { type: 'local', command: ['touch', server] } },
    }),
  });
}
