import { render } from 'preact';
import { App } from './app/app';
import { watchForCrashes } from './app/crashes';
import { acceptDrops } from './app/files';
import { loadCore } from './core/play';
import './styles/page.css';
import { Page } from './ui/page';

function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`index.html has no #${id}`);
  return element;
}

async function start(): Promise<void> {
  const app = new App(await loadCore(), part('scene'));
  app.onChange = () => render(<Page app={app} />, part('controls'));
  app.onChange();
  part('waiting').hidden = true;
  acceptDrops(app.openFiles);
  // Scanning another table's code changes only the part after the #, which loads nothing.
  addEventListener('hashchange', () => location.reload());
}

function showFailure(): void {
  part('controls').hidden = part('scene').hidden = true;
  Object.assign(part('waiting'), { hidden: false, className: 'failed' });
}

watchForCrashes(showFailure);
start().catch((error) => {
  showFailure();
  throw error;
});
