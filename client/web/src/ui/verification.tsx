// What this browser found by simulating a recording again.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { hasPhrase, say, translate } from '../app/phrases';
import type { Remark, Verdict } from '../core/verifier';

const DIGEST_DIGITS = 64;

function wordsOf({ kind, text }: Remark): string {
  const name = `PROOF_${kind.toUpperCase()}`;
  return hasPhrase(name) ? say(name) : text;
}

/** Only a file that leaves nothing unproved is called verified. */
function judge({ verified, complete, unproved, other_revision, error }: Verdict): [tone: string, headline: string] {
  if (verified) return complete && !unproved ? ['good', say('PROOF_AGREES')] : ['plain', say('PROOF_PARTLY')];
  return (other_revision ?? error) ? ['plain', say('PROOF_IMPOSSIBLE')] : ['alert', say('PROOF_DIFFERS')];
}

function Findings({ verdict }: { verdict: Verdict }): VNode {
  const [typed, setTyped] = useState('');
  const { digest, verified, complete, unproved = [], cautions = [] } = verdict;
  const expected = typed.replace(/\s/g, '').toLowerCase();
  const same = expected === digest;
  const differs = !same && (expected.length >= DIGEST_DIGITS || !digest?.startsWith(expected)) && expected !== '';
  const [tone, headline] = differs ? ['alert', say('PROOF_OTHER')] : judge(verdict);
  const lines = [
    translate(verdict.mismatch ?? verdict.other_revision ?? verdict.error ?? ''),
    verified && !complete && unproved.length === 0 && say('PROOF_UNFINISHED'),
    ...[...unproved, ...cautions].map(wordsOf),
  ];
  return (
    <details class={`verification ${tone}`}>
      <summary>
        <span role="status">{headline}</span>
      </summary>
      {[...new Set(lines)].map((line) => line && <p>{line}</p>)}
      {digest && (
        <>
          <p>{say('PROOF_COMPARE')}</p>
          <code>{digest}</code>
          <label class="field">
            {say('PROOF_EXPECTED')}
            <input type="text" autocomplete="off" value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
          </label>
          <p role="status">{same && say('PROOF_SAME')}</p>
        </>
      )}
    </details>
  );
}

/** `outcome` is the share that has been checked, until there is a verdict. */
export function Verification({ outcome }: { outcome: number | Verdict }): VNode {
  if (typeof outcome !== 'number') return <Findings verdict={outcome} />;
  return (
    <label class="verification">
      {say('PROOF_RUNNING')} <progress value={outcome} />
    </label>
  );
}
