// What is left out unless the user says otherwise. Names are matched in any letter case.

/** The names of the rules, as the user sees them. */
export const RULES = {
  keys: 'Keys and certificates',
  environment: 'Environment files',
  passwords: 'Password stores',
  browser: 'Browser profiles',
  hidden: 'Hidden files and folders',
  dependencies: 'Dependency and cache folders',
  system: 'System and temporary files',
  git: 'Ignored by git',
  own: "Dowser's own data",
  special: 'Pipes, sockets and devices',
  placeholder: 'Contents kept only in the cloud',
} as const;

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`, 'is');
}

const SYSTEM = anyOf(
  '\\$recycle\\.bin|system volume information|lost\\+found|__macosx|thumbs\\.db|desktop\\.ini',
  '~\\$.*|.*\\.(?:crdownload|swp)',
);
const PASSWORD_VAULTS = '.*\\.(?:opvault|agilekeychain)';

const FILE_RULES: [rule: string, names: RegExp][] = [
  [
    RULES.keys,
    anyOf('id_(?:rsa|dsa|ecdsa|ed25519).*|ssh_host_.*_key|secring\\..*', '.*\\.(?:pem|p8|p12|pfx|ppk|jks|keystore)'),
  ],
  [RULES.environment, anyOf('.*\\.env|\\.env[.-].*|\\.envrc')],
  [
    RULES.passwords,
    anyOf(
      '.*\\.(?:kdbx?|1pux|1pif|psafe3|keychain|keychain-db|keyring|kwl)',
      PASSWORD_VAULTS,
      '[._]netrc|\\.pgpass|\\.?htpasswd|\\.git-credentials|credentials|wallet\\.dat',
      '(?:bitwarden|lastpass|1password)[ _-]?export.*|(?:[\\w ]+ )?passwords\\.csv|logins\\.csv',
    ),
  ],
  [RULES.browser, anyOf('logins(?:-backup)?\\.json|key[34]\\.db|cookies\\.sqlite|login data(?: for account)?')],
  [RULES.system, SYSTEM],
];

const FOLDER_RULES: [rule: string, names: RegExp][] = [
  [RULES.keys, anyOf('\\.ssh|\\.gnupg')],
  [RULES.passwords, anyOf('\\.password-store', PASSWORD_VAULTS)],
  [RULES.dependencies, anyOf('node_modules|bower_components|jspm_packages|site-packages|__pycache__')],
  [RULES.system, SYSTEM],
];

/** A `.key` file larger than this is a Keynote presentation. */
const LARGEST_KEY = 65_536;

/** The rule that a name alone falls under. */
export function ruleForName(name: string, isFolder: boolean, size = 0): string | undefined {
  for (const [rule, names] of isFolder ? FOLDER_RULES : FILE_RULES) if (names.test(name)) return rule;
  if (!isFolder && size <= LARGEST_KEY && /\.key$/i.test(name)) return RULES.keys;
  return name.startsWith('.') ? RULES.hidden : undefined;
}

const MARKERS: [rule: string, names: string[]][] = [
  [RULES.browser, ['prefs.js', 'places.sqlite']],
  [RULES.browser, ['Preferences', 'Login Data']],
  [RULES.browser, ['Local State', 'Default']],
  [RULES.passwords, ['.gpg-id']],
  [RULES.dependencies, ['pyvenv.cfg']],
  [RULES.dependencies, ['conda-meta']],
  [RULES.dependencies, ['CACHEDIR.TAG']],
];

/** The rule that a folder falls under for what it holds, whatever it is called. */
export function ruleForContents(names: string[]): string | undefined {
  return MARKERS.find(([, markers]) => markers.every((marker) => names.includes(marker)))?.[0];
}

/** Whether a change to a file of this name can change the rules for the folder that holds it. */
export function affectsRules(name: string): boolean {
  return name === '.gitignore' || name === '.git' || MARKERS.some(([, markers]) => markers.includes(name));
}

/** People give keys any name, so a text that opens as one is left out too. */
export function isPrivateKey(text: string | Uint8Array): boolean {
  const head = typeof text === 'string' ? text.slice(0, 64) : Buffer.from(text.subarray(0, 64)).toString('latin1');
  return /^\s*(?:-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File)/.test(head);
}
