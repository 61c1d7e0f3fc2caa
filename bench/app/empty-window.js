// The peer: the least that an Electron app can be.
import { app, BrowserWindow } from 'electron';

app.setPath('userData', String(process.env.DOWSER_DATA));
app.whenReady().then(() => new BrowserWindow({ width: 1180, height: 780 }).loadURL('data:text/html,<h1>Empty</h1>'));
