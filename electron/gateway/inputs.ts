import * as z from 'zod';
import { UserError } from '../../core/api/errors.ts';
import { location, query, searchRequest, sourceId } from '../../core/api/requests.ts';
import type { Desktop } from '../../core/api/shell.ts';
import type { DesktopAction } from '../channels.ts';

const MAX_COPIED_LENGTH = 50_000_000;

const nothing = z.undefined();

const inputs: { [Name in DesktopAction]: z.ZodType<Parameters<Desktop[Name]>[0]> } = {
  open: location,
  reveal: location,
  openLink: location,
  copy: z.string().max(MAX_COPIED_LENGTH),
  startDrag: location,
  pickFolders: nothing,
  pickFiles: z.enum(['any', 'records', 'links', 'ocr-language']),
  suggestedFolders: nothing,
  exportTo: z.union([
    z.object({ what: z.enum(['documents', 'words', 'index', 'links']) }),
    z.object({ what: z.literal('results'), format: z.enum(['json', 'csv']), search: searchRequest }),
  ]),
  signIn: sourceId,
  signOut: sourceId,
  signedIn: nothing,
  shortcutState: nothing,
  hideLauncher: nothing,
  showInMainWindow: z.union([
    z.object({ name: z.literal('show'), view: z.enum(['search', 'sources', 'index', 'settings']) }),
    z.object({ name: z.literal('search'), query: query.optional() }),
    z.object({ name: z.enum(['add-folder', 'add-site', 'help']) }),
  ]),
  restartEngine: nothing,
  showLogs: nothing,
  openAccessSettings: nothing,
};

export function checkInput(name: unknown, input: unknown): { name: DesktopAction; input: unknown } {
  if (typeof name !== 'string' || !Object.hasOwn(inputs, name)) throw new UserError('There is no such action.');
  const parsed = inputs[name as DesktopAction].safeParse(input);
  if (!parsed.success) throw new UserError(z.prettifyError(parsed.error));
  return { name: name as DesktopAction, input: parsed.data };
}
