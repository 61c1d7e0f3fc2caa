import { stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { shell, type WebContents } from 'electron';
import { MEMBER_SEPARATOR } from '../../core/api/documents.ts';
import { notIndexed, UserError } from '../../core/api/errors.ts';
import type { EngineSupervisor } from '../engine/supervisor.ts';
import { resourceFile } from '../paths.ts';
import { isWebUrl } from '../security/urls.ts';
import { copiesFolder } from './copies.ts';
import { openLink, openPath } from './outside.ts';
import { wouldRun } from './runnable.ts';

/** Opens, reveals and drags what is in the index, and nothing else. */
export class Hits {
  constructor(private readonly engine: EngineSupervisor) {}

  async open(location: string): Promise<'opened' | 'revealed'> {
    const { type } = await this.describe(location);
    if (isWebUrl(location)) {
      // A browser can fetch a linked archive, but not a member of it.
      const [container] = location.split(MEMBER_SEPARATOR);
      await openLink((await this.engine.call('describe', { location: container })) ? container : location);
      return 'opened';
    }
    const holder = await this.holderOf(location);
    // A record is a line of its file, with nothing of its own to open.
    const file = type === 'record' ? undefined : await this.fileOf(location, holder);
    if (!file || (await wouldRun(file))) {
      shell.showItemInFolder(holder);
      return 'revealed';
    }
    await openPath(file);
    return 'opened';
  }

  async reveal(location: string): Promise<void> {
    await this.describe(location);
    shell.showItemInFolder(await this.holderOf(location));
  }

  async drag(location: string, from: WebContents): Promise<void> {
    const { type } = await this.describe(location);
    if (type === 'record') throw new UserError('A record has no file of its own to drag.');
    const file = await this.fileOf(location, await this.holderOf(location));
    from.startDrag({ file, icon: resourceFile('tray.png') });
  }

  private async describe(location: string): Promise<{ type: string }> {
    const document = await this.engine.call('describe', { location });
    if (!document) notIndexed(location);
    return document;
  }

  /** The file on the disk that is, or contains, this location. A folder's name may itself end in "!". */
  private async holderOf(location: string): Promise<string> {
    if (!isAbsolute(location)) throw new UserError(`${location} is not a file on this computer.`);
    const parts = location.split(MEMBER_SEPARATOR);
    for (let count = 1; count <= parts.length; count++) {
      const path = parts.slice(0, count).join(MEMBER_SEPARATOR);
      const found = await stat(path).catch(() => undefined);
      if (found && (found.isFile() || count === parts.length)) return path;
    }
    throw new UserError(`${location} is no longer there. If it is on a drive or a share, connect that first.`);
  }

  private async fileOf(location: string, holder: string): Promise<string> {
    return location === holder ? holder : (await this.engine.services()).copyOut(location, copiesFolder());
  }
}
