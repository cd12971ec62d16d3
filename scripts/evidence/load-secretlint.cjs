// Redaction is synchronous, and only `require` loads a library both at once and no sooner than it is needed.
exports.loadRules = () => require('@secretlint/secretlint-rule-preset-recommend').rules;
