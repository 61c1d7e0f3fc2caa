// Loaded ahead of either app. Runs BENCH_SCRIPT in its page, and prints a line once the outcome has been painted.
// Unlike a debugger, this costs a start nothing.
const { app } = require('electron');

const PAINTED = 'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))';

process.argv.splice(process.argv.indexOf('--require'), 2);
app.once('web-contents-created', (_event, contents) => {
  contents.once('dom-ready', async () => {
    await contents.mainFrame.executeJavaScript(`(async () => { ${process.env.BENCH_SCRIPT}; await ${PAINTED}; })()`);
    console.log('painted');
  });
});
