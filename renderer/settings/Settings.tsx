import './settings.css';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Settings as Values } from '../../core/api/requests.ts';
import { Answered } from '../connection/Answered.tsx';
import { connection, desktop } from '../connection/connection.ts';
import { refreshHistory } from '../connection/state.ts';
import { useCall } from '../connection/useCall.ts';
import { clearHistory } from '../search/documents.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { nameOf } from '../ui/locations.ts';
import { announce, attempt } from '../ui/toast.ts';
import { Select, Switch } from '../widgets/fields.tsx';
import { Scroller } from '../widgets/Scroller.tsx';
import { Row } from './Row.tsx';
import { Shortcut } from './Shortcut.tsx';

const THEMES = { system: 'Same as the system', light: 'Light', dark: 'Dark' };

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section>
      <h2>{title}</h2>
      <div className="card settings-card">{children}</div>
    </section>
  );
}

function Form({ initial }: { initial: Values }): ReactNode {
  const [values, setValues] = useState(initial);
  const [moving, setMoving] = useState(false);

  async function save(changes: Partial<Values>): Promise<void> {
    setValues(await connection.call('changeSettings', changes));
    if ('keepHistory' in changes) await refreshHistory();
  }
  const change = attempt(save);
  const bind = <Name extends keyof Values>(name: Name) => ({
    value: values[name],
    onChange: (value: Values[Name]): void => change({ [name]: value }),
  });

  const addLanguages = attempt(async () => {
    const picked = (await desktop?.pickFiles('ocr-language')) ?? [];
    await save({ ocrLanguages: [...new Set([...values.ocrLanguages, ...picked])] });
  });
  const moveIndex = attempt(async (indexFolder: string | undefined) => {
    if (indexFolder === undefined || moving) return;
    setMoving(true);
    await save({ indexFolder }).finally(() => setMoving(false));
    announce('The index has its new place');
  });

  return (
    <>
      {desktop && (
        <Group title="General">
          <Shortcut accelerator={values.shortcut} onChange={bind('shortcut').onChange} />
          <Select label="Theme" options={THEMES} {...bind('theme')} />
          <Switch
            label="Start at login"
            hint="Dowser waits in the tray and keeps the index current."
            {...bind('startAtLogin')}
          />
        </Group>
      )}
      <Group title="History">
        <Switch
          label="Remember searches and what you open"
          hint="Documents that you opened before rank higher."
          {...bind('keepHistory')}
        />
        <Row label="Forget them now" hint="Saved searches and favourites stay.">
          <Button onClick={attempt(clearHistory)}>Clear history</Button>
        </Row>
      </Group>
      {desktop && (
        <Group title="Indexing">
          <Switch label="Slow down on battery" {...bind('slowOnBattery')} />
          <Row
            label="Languages of scanned text"
            hint="English is built in. For another, add its Tesseract .traineddata file."
          >
            <Button onClick={addLanguages}>Add a language…</Button>
          </Row>
          {values.ocrLanguages.map((path) => (
            <Row key={path} label={nameOf(path)} hint={path}>
              <IconButton
                icon={X}
                label={`Remove ${nameOf(path)}`}
                onClick={() => change({ ocrLanguages: values.ocrLanguages.filter((other) => other !== path) })}
              />
            </Row>
          ))}
          <Row
            label="Where the index is kept"
            hint={moving ? 'Moving…' : values.indexFolder || 'In Dowser’s data folder'}
          >
            {values.indexFolder && <Button onClick={() => moveIndex('')}>Use the default</Button>}
            <Button onClick={attempt(async () => moveIndex((await desktop?.pickFolders())?.[0]))}>Move…</Button>
          </Row>
          <Row label="Logs" hint="For a bug report. They hold no document text and no searches.">
            <Button onClick={attempt(() => desktop?.showLogs())}>Show logs</Button>
          </Row>
        </Group>
      )}
    </>
  );
}

export function Settings(): ReactNode {
  return (
    <div className="screen">
      <header className="screen-title">
        <h1>Settings</h1>
      </header>
      <Scroller label="All settings" className="sections">
        <Answered answer={useCall('settings', undefined)}>{(values) => <Form initial={values} />}</Answered>
      </Scroller>
    </div>
  );
}
