import './preview.css';
import { ChevronDown, ChevronUp, FileX } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isWebLocation } from '../../core/api/locations.ts';
import { focusBox } from '../app/navigation.ts';
import { useSource } from '../connection/state.ts';
import { KEYS, useKeys } from '../search/actions.ts';
import { keepsFocus } from '../search/Option.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { formatNumber } from '../ui/format.ts';
import { formatPlace } from '../ui/locations.ts';
import { Notice } from '../ui/Notice.tsx';
import { Trail } from '../ui/Trail.tsx';
import { Tabs } from '../widgets/Tabs.tsx';
import { About } from './About.tsx';
import { Links } from './Links.tsx';
import { Pages, Picture } from './Pages.tsx';
import { Text } from './Text.tsx';
import { type Reading, useReading } from './useReading.ts';
import { type Subject, useSubject } from './useSubject.ts';

function HitStepper({ reading: { hit, hitCount, place, stepHit } }: { reading: Reading }): ReactNode {
  useKeys([
    { keys: KEYS.nextHit, run: () => stepHit(1) },
    { keys: KEYS.previousHit, run: () => stepHit(-1) },
  ]);
  return (
    hitCount > 0 && (
      <div className="stepper" {...keepsFocus}>
        {place && <span className="badge clip">{formatPlace(place)}</span>}
        <span className="note">
          {formatNumber(Math.min(hit + 1, hitCount))} of {formatNumber(hitCount)}
        </span>
        <IconButton icon={ChevronUp} label="Previous hit" onClick={() => stepHit(-1)} />
        <IconButton icon={ChevronDown} label="Next hit" onClick={() => stepHit(1)} />
      </div>
    )
  );
}

function Document({ subject }: { subject: Subject }): ReactNode {
  const { reading, failure } = useReading(subject);
  const source = reading?.preview.source ?? subject.hit.source;
  const root = useSource(source, 'location');
  const isOffline = useSource(source, 'state') === 'offline';
  if (failure) {
    return (
      <Empty icon={FileX} title="No preview">
        <p>{failure}</p>
      </Empty>
    );
  }
  if (!reading) return null;

  const { preview, lines } = reading;
  const { location, type, title } = preview;
  const hasOriginal = !isWebLocation(location) && !isOffline;
  const tools = <HitStepper reading={reading} />;
  const showsPicture = type === 'image' && hasOriginal;
  return (
    <>
      <header className="preview-title">
        <h2 className="clip" dir="auto" title={title}>
          {title}
        </h2>
        <Trail location={location} root={root} title={title} />
      </header>
      {isOffline && <Notice tone="warning">Its source is offline. This is the text as it was last read.</Notice>}
      <Tabs
        label="Views of the document"
        onClick={focusBox}
        panes={[
          showsPicture && { name: 'Picture', content: <Picture location={location} title={title} /> },
          (!showsPicture || lines.length > 0) && { name: 'Text', tools, content: <Text reading={reading} /> },
          type === 'pdf' &&
            hasOriginal && { name: 'Page', tools, content: <Pages reading={reading} subject={subject} /> },
          isWebLocation(location) && { name: 'Links', content: <Links location={location} /> },
          { name: 'About', content: <About preview={preview} subject={subject} /> },
        ]}
      />
    </>
  );
}

export const PreviewPane = memo(function PreviewPane(): ReactNode {
  const subject = useSubject();
  return subject && <Document subject={subject} />;
});
