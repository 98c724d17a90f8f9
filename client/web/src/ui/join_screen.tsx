import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { App } from '../app/app';
import { chooseFiles } from '../app/files';
import { say } from '../app/phrases';
import { MoonAndBowl } from './festival';

/** The room keeps 79 bytes of a name. */
const NAME_LENGTH_MAX = 26;

function JoinForm({ app }: { app: App }): VNode {
  const [name, setName] = useState(app.lastName);
  const [password, setPassword] = useState('');
  const closed = app.visit?.state?.closed;
  const visit = closed ? null : app.visit;
  const failure = closed ? { phrase: 'FAILURE_CLOSED', detail: '' } : app.failure;
  const join = (spectating: boolean): void =>
    app.join({ name: name.trim(), password, spectating: spectating || app.link.projector });
  const submit = (event: Event): void => {
    event.preventDefault();
    join(false);
  };
  return (
    <form onSubmit={submit}>
      <label>
        {say('NAME')}
        <input
          type="text"
          value={name}
          placeholder={say('NAME_HINT')}
          maxLength={NAME_LENGTH_MAX}
          autocomplete="nickname"
          enterKeyHint="go"
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      {app.needsPassword && (
        <label>
          {say('PASSWORD')}
          <input
            type="password"
            value={password}
            autocomplete="current-password"
            onInput={(event) => setPassword(event.currentTarget.value)}
          />
        </label>
      )}
      {failure && (
        <p role="alert" class="failure">
          {say(failure.phrase)} {failure.detail && <small>{failure.detail}</small>}
        </p>
      )}
      <button type="submit" class="grand" disabled={visit !== null}>
        {say('JOIN')}
      </button>
      <p role="status">{visit && (visit.state?.hud.progress?.text ?? say('CONNECTING'))}</p>
      <nav>
        <button type="button" onClick={() => join(true)}>
          {say('PAGE_WATCH')}
        </button>
        <button type="button" onClick={() => chooseFiles(app.openFiles)}>
          {say('OPEN_RECORDING')}
        </button>
        <LanguageButton app={app} />
      </nav>
    </form>
  );
}

/** It names the other language, in that language. */
function LanguageButton({ app }: { app: App }): VNode {
  const chinese = !app.preferences.chinese;
  return (
    <button type="button" lang={chinese ? 'zh-Hans' : 'en'} onClick={() => app.changePreferences({ chinese })}>
      {chinese ? '中文' : 'English'}
    </button>
  );
}

function Elsewhere({ app }: { app: App }): VNode {
  return (
    <div class="elsewhere">
      <p role="alert">{say('PAGE_ELSEWHERE')}</p>
      <button type="button" class="grand" onClick={() => app.playInThisTab()}>
        {say('PAGE_PLAY_HERE')}
      </button>
    </div>
  );
}

export function JoinScreen({ app }: { app: App }): VNode {
  return (
    <main class="join">
      <header>
        <MoonAndBowl />
        <h1>{say('PAGE_TITLE')}</h1>
        <p>{say('TAGLINE')}</p>
      </header>
      {app.inAnotherTab ? <Elsewhere app={app} /> : <JoinForm app={app} />}
    </main>
  );
}
