import { isCredential } from './credentials.ts';
import { loadRules } from './load-secretlint.cjs';

export interface Secret {
  start: number;
  end: number;
  /** What it is, as a sentence would name it. */
  kind: string;
  /** The value of a variable of this process; a form that only secrets have; a guess from its surroundings. */
  certainty: 'live' | 'shaped' | 'guessed';
}

const MIN_LIVE_CHARACTERS = 8;
/** Masking a plain word, a number or a path would mangle whatever else holds it. */
const ORDINARY_VALUE = /^(?:[a-z]{1,12}|\d{1,12}|~?(?:\/[\w.-]+){2,})$/;
const PLACEHOLDER = /example|placeholder|change_?me|redacted|your[_-]|x{6}|\*{3}|^[$%{<]|^(?:pass(?:word)?|secret)$/i;

/** The first lets a comment hide a secret. The second reads files, and the rest are among the forms below. */
const UNUSED_RULES = /-(?:filter-comments|gcp|privatekey|basicauth|database-connection-string)$/;
/** Tokens that secretlint does not know, or knows in only some of their forms. */
const TOKENS = [
  /gh[pousr]_[A-Za-z\d]{36,}|pypi-AgE[\w-]{50,}|hf_[A-Za-z\d]{34,}/,
  /sk-(?=[\w-]{0,40}[A-Z\d])(?:(?:ant|proj|svcacct|or)-[\w-]{20,}|[A-Za-z\d]{32,})|[sr]k_live_[A-Za-z\d]{20,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{35}|SG\.[\w-]{22}\.[\w-]{43}/,
];
const SECRET_NAME = /(?:secret|token|passw(?:or)?d|(?:api|access|private|secret)[_-]?key)/.source;

/** The first group is the secret. Each repetition is bounded, or starts only where a word does, so a scan is linear. */
const FORMS: [RegExp, string, Secret['certainty']][] = [
  [new RegExp(`(?<![\\w-])-?(${TOKENS.map(({ source }) => source).join('|')})`, 'dg'), 'an access token', 'shaped'],
  [
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\\r|\\n|[\s"'+-]){0,40}([A-Za-z\d+/]{20}(?:[A-Za-z\d+/=\\]|\r?\n[ +-]?[ \t]*(?=[A-Za-z\d+/=]+\r?$)){20,16000})/dgm,
    'a private key',
    'shaped',
  ],
  [/(?<![\w-])-?(eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,})/dg, 'a signed token', 'guessed'],
  [/:\/\/[^\s/:@]{0,100}:([^\s/@'"`]{3,200})@/dg, 'a password in a URL', 'guessed'],
  [
    /\b(?:Bearer|Authorization["']?: ["']?(?:Basic|token)) (?=[\w.~+/-]{0,100}[\d=])([\w.~+/-]{12,}=*)/dgi,
    'an authorization header',
    'guessed',
  ],
  // Code is told from a secret by its form: a secret is one quoted word, or follows `=` directly, and mixes letters and digits.
  [
    new RegExp(
      `${SECRET_NAME}["']? ?[:=] ?["'](?=[^\\s"']{0,200}\\d)(?=[^\\s"']{0,200}[a-z])([^\\s"']{8,200})["']`,
      'dgi',
    ),
    'a secret-looking value',
    'guessed',
  ],
  [
    new RegExp(
      `${SECRET_NAME}(?:=|: )(?=[\\w+/-]{0,200}\\d[\\w+/-]{0,200}[a-z]|[a-z_-]{1,200}\\d{3})([\\w+/-]{8,200}=*)(?=[\\s&"']|$)`,
      'dgi',
    ),
    'a secret-looking value',
    'guessed',
  ],
  // A line of a `.env` file, where a value may hold any character. A path, an address or a reference is no secret.
  [
    /^[ +-]?\uFEFF?(?:export )?(?!\w*PUBLI)(?:[A-Z\d]+_){0,8}(?:(?:API)?KEY|TOKEN|SECRET|PASS(?:WORD|WD)?|PWD|SALT)(?:_[A-Z\d]+){0,8}=["']?(?![./~]|\w+:\/\/|encrypted:)(?=\S{0,200}\d)(?=\S{0,200}[A-Za-z])([^\s"'`()]{8,500})(?=["'\s]|$)/dgm,
    'a secret-looking value',
    'guessed',
  ],
];

/** Every secret in a text, by position. Some may overlap. */
export function findSecrets(text: string): Secret[] {
  const secrets = [...findLiveValues(text), ...findKnownTokens(text)];
  for (const [pattern, kind, certainty] of FORMS) {
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.[1] ?? [];
      if (!PLACEHOLDER.test(match[1] ?? '')) secrets.push({ start, end, kind, certainty });
    }
  }
  return secrets.sort((a, b) => a.start - b.start);
}

function findLiveValues(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const [name, value = ''] of Object.entries(process.env)) {
    if (value.length < MIN_LIVE_CHARACTERS || !isCredential(name) || ORDINARY_VALUE.test(value)) continue;
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
      secrets.push({ start, end: start + value.length, kind: `the value of ${name}`, certainty: 'live' });
    }
  }
  return secrets;
}

/** Calls secretlint's rules directly, because its engine is asynchronous. */
function findKnownTokens(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const rule of loadRules().filter(({ meta }) => !UNUSED_RULES.test(meta.id))) {
    const kind = `an access token (${rule.meta.id.replace(/.*-rule-/, '')})`;
    const scanner = rule.create(
      {
        createTranslator:
          () =>
          (_, values = {}) =>
            Object.values(values),
        report({ message: values, range }) {
          // The range of an AWS secret key starts at its name, and ends before its value does.
          const value =
            values.find((each) => each.length === range[1] - range[0] && text.includes(each, range[0])) ??
            text.slice(...range);
          const start = text.indexOf(value, range[0]);
          const isMadeUp = PLACEHOLDER.test(value) || !/[A-Z\d]/.test(value);
          if (!isMadeUp) secrets.push({ start, end: start + value.length, kind, certainty: 'shaped' });
        },
      },
      {},
    );
    scanner.file({ content: text });
  }
  return secrets;
}
