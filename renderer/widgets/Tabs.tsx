import './widgets.css';
import { type ReactNode, useState } from 'react';
import { Tabs as AriaTabs, Tab, TabList, TabPanel } from 'react-aria-components';

interface Pane {
  name: string;
  /** A count, after the name. */
  badge?: string;
  /** Controls at the end of the row of tabs. */
  tools?: ReactNode;
  content: ReactNode;
}

interface Props {
  label: string;
  /** Those that do not apply are `false`. The first is shown while the chosen one is among them. */
  panes: (Pane | false)[];
  /** A tab was chosen by pointer. */
  onClick?(): void;
}

export function Tabs({ label, panes, onClick }: Props): ReactNode {
  const [chosen, choose] = useState<string | number>();
  const offered = panes.filter((pane) => pane !== false);
  const shown = offered.find((pane) => pane.name === chosen) ?? offered[0];
  return (
    <AriaTabs className="tabs" selectedKey={shown.name} onSelectionChange={choose}>
      <div className="tab-row">
        <TabList className="tab-list" aria-label={label}>
          {offered.map(({ name, badge }) => (
            <Tab
              key={name}
              id={name}
              className="tab"
              onPress={({ pointerType }) => pointerType === 'mouse' && onClick?.()}
            >
              {name} {badge && <span className="badge">{badge}</span>}
            </Tab>
          ))}
        </TabList>
        {shown.tools}
      </div>
      <TabPanel key={shown.name} id={shown.name} className="tab-panel">
        {shown.content}
      </TabPanel>
    </AriaTabs>
  );
}
