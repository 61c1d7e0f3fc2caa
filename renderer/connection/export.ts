import type { ExportRequest } from '../../core/api/shell.ts';
import { nameOf } from '../ui/locations.ts';
import { announce } from '../ui/toast.ts';
import { desktop } from './connection.ts';

export async function exportTo(request: ExportRequest): Promise<void> {
  const path = await desktop?.exportTo(request);
  if (path) announce(`Exported to ${nameOf(path)}`);
}
