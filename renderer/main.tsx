import '@fontsource-variable/inter/wght.css';
import './ui/theme.css';
import './ui/layout.css';
import './ui/controls.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { followCommands } from './app/navigation.ts';
import { isLauncher } from './connection/connection.ts';
import { followEngine } from './connection/state.ts';
import { Launcher } from './launcher/Launcher.tsx';
import { warmUp } from './search/warm-up.tsx';
import { Boundary } from './ui/Boundary.tsx';

followEngine();
followCommands();

createRoot(document.getElementById('root') as HTMLElement).render(
  <Boundary>{isLauncher ? <Launcher /> : <App />}</Boundary>,
);
warmUp();
