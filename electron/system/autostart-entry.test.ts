import { expect, test } from 'vitest';
import { autostartEntry } from './autostart-entry.ts';

test('a path stays one argument, whatever is in it', () => {
  expect(autostartEntry(['/opt/My Apps/dowser', '--data=/a "b" $c 100%\\d\nExec=x'])).toContain(
    `\n${String.raw`Exec="/opt/My Apps/dowser" "--data=/a \\"b\\" \\$c 100%%\\\\d\nExec=x"`}\n`,
  );
});
