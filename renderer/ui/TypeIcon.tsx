import {
  Archive,
  BookOpen,
  Braces,
  Code,
  File,
  FileText,
  Film,
  Folder,
  Globe,
  Image,
  type LucideIcon,
  Mail,
  Music,
  Presentation,
  Sheet,
  TextAlignStart,
} from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { DocumentType } from '../../core/api/documents.ts';

type Tint = 'grey' | 'red' | 'orange' | 'green' | 'teal' | 'blue' | 'violet';

export const TYPES: Record<DocumentType, { label: string; icon: LucideIcon; tint: Tint }> = {
  other: { label: 'Other file', icon: File, tint: 'grey' },
  text: { label: 'Text', icon: TextAlignStart, tint: 'grey' },
  code: { label: 'Code', icon: Code, tint: 'violet' },
  web: { label: 'Web page', icon: Globe, tint: 'teal' },
  pdf: { label: 'PDF', icon: FileText, tint: 'red' },
  document: { label: 'Document', icon: FileText, tint: 'blue' },
  spreadsheet: { label: 'Spreadsheet', icon: Sheet, tint: 'green' },
  presentation: { label: 'Presentation', icon: Presentation, tint: 'orange' },
  ebook: { label: 'Book', icon: BookOpen, tint: 'orange' },
  mail: { label: 'Mail', icon: Mail, tint: 'blue' },
  image: { label: 'Picture', icon: Image, tint: 'green' },
  audio: { label: 'Audio', icon: Music, tint: 'violet' },
  video: { label: 'Video', icon: Film, tint: 'violet' },
  archive: { label: 'Archive', icon: Archive, tint: 'orange' },
  folder: { label: 'Folder', icon: Folder, tint: 'blue' },
  record: { label: 'Record', icon: Braces, tint: 'grey' },
};

export const TypeIcon = memo(function TypeIcon({ type }: { type: DocumentType }): ReactNode {
  const { label, icon: Icon, tint } = TYPES[type];
  return (
    <span className="type-icon" data-tint={tint} role="img" aria-label={label}>
      <Icon />
    </span>
  );
});
