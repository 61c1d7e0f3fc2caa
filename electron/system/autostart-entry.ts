/** An argument is escaped twice: once inside its quotes, and once as the value of a key. */
function quoted(argument: string): string {
  const inQuotes = `"${argument.replace(/["`$\\]/g, '\\$&')}"`;
  return inQuotes.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');
}

/** A freedesktop.org desktop entry that runs this command. */
export function autostartEntry(command: string[]): string {
  const lines = ['[Desktop Entry]', 'Type=Application', 'Name=Dowser', 'Icon=dowser', 'Terminal=false'];
  return [...lines, `Exec=${command.map(quoted).join(' ')}`, ''].join('\n');
}
