// Draws client/present's panel tree as HTML.
import { createContext, type VNode } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Apply, PanelNode } from '../core/types';
import { Dice } from './dice';

const QR_MARGIN = 4;
const SPOKEN_CODE_LENGTH_MAX = 20;

export interface Shell {
  apply: Apply;
  encodeQr: (text: string) => string[];
}

export const ShellContext = createContext<Shell>({ apply: () => {}, encodeQr: () => [] });

interface Props {
  node: PanelNode;
}

function Swatch({ colour }: { colour?: string }): VNode | null {
  return colour ? <span class="swatch" style={{ background: colour }} /> : null;
}

export function PlayerName({ name, colour, champion }: { name?: string; colour?: string; champion?: boolean }): VNode {
  return (
    <span class={champion ? 'player champion' : 'player'}>
      <Swatch colour={colour} />
      <bdi>{name}</bdi>
    </span>
  );
}

export function Meter({ done, label }: { done: number; label?: string }): VNode {
  return done < 0 ? <progress key="unknown" aria-label={label} /> : <progress aria-label={label} value={done} />;
}

function QrCode({ node: { value = '', text } }: Props): VNode {
  const { encodeQr } = useContext(ShellContext);
  const [side, path] = useMemo(() => {
    const rows = encodeQr(value);
    const modules = rows.flatMap((row, y) =>
      [...row].map((dark, x) => (dark === '1' ? `M${x + QR_MARGIN} ${y + QR_MARGIN}h1v1h-1z` : '')),
    );
    return [rows.length + 2 * QR_MARGIN, modules.join('')];
  }, [value]);
  return (
    <svg class="qr" viewBox={`0 0 ${side} ${side}`} role="img" aria-label={text}>
      <rect width={side} height={side} fill="#fff" />
      <path d={path} shape-rendering="crispEdges" />
    </svg>
  );
}

function Button({ node }: Props): VNode {
  const { apply } = useContext(ShellContext);
  return (
    <button
      type="button"
      data-action={node.action}
      disabled={node.disabled}
      aria-label={node.hint}
      aria-pressed={node.selected}
      onClick={() => apply(node.action ?? '')}
    >
      <Swatch colour={node.colour} />
      {node.text}
    </button>
  );
}

function Field({ node }: Props): VNode {
  const { apply } = useContext(ShellContext);
  const input = useRef<HTMLInputElement>(null);
  const composing = useRef(false);
  const { value = '', action = '', error } = node;
  // Setting the value while an input method is composing would end its work.
  useLayoutEffect(() => {
    if (input.current && !composing.current && input.current.value !== value) {
      input.current.value = value;
    }
  });
  const submitOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.isComposing || !node.submit) return;
    composing.current = false;
    apply(node.submit, input.current?.value);
  };
  return (
    <div class="field">
      <label>
        {node.text}
        <input
          ref={input}
          type={node.input === 'secret' ? 'password' : 'text'}
          inputMode={node.input === 'number' ? 'numeric' : 'text'}
          autocomplete={node.input === 'secret' ? 'new-password' : 'off'}
          data-action={action}
          disabled={node.disabled}
          placeholder={node.hint}
          maxLength={(node.bytesMax ?? 0) - 1}
          aria-label={node.text ? undefined : node.hint}
          aria-invalid={error !== undefined}
          aria-describedby={`error-${action}`}
          onInput={(event) => {
            composing.current = event.isComposing;
            apply(action, event.currentTarget.value);
          }}
          onKeyDown={submitOnEnter}
        />
      </label>
      <small id={`error-${action}`} aria-live="polite">
        {error}
      </small>
    </div>
  );
}

function Choice({ node }: Props): VNode {
  const { apply } = useContext(ShellContext);
  return (
    <label class="field">
      {node.text}
      <select
        data-action={node.action}
        disabled={node.disabled}
        aria-label={node.hint ?? node.text}
        value={node.number}
        onChange={(event) => apply(node.action ?? '', event.currentTarget.value)}
      >
        {node.children?.map((option, i) => <option value={i}>{option.text}</option>)}
      </select>
    </label>
  );
}

function Toggle({ node }: Props): VNode {
  const { apply } = useContext(ShellContext);
  return (
    <label class="toggle">
      <input
        type="checkbox"
        data-action={node.action}
        checked={node.selected ?? false}
        disabled={node.disabled}
        aria-label={node.hint}
        onChange={(event) => apply(node.action ?? '', Number(event.currentTarget.checked))}
      />
      {node.text}
    </label>
  );
}

/** A row that can be pressed has a button in its first cell, for the keyboard. */
function TableRow({ node, headings }: Props & { headings?: boolean }): VNode {
  const { apply } = useContext(ShellContext);
  const { action, children = [] } = node;
  const Cell = headings ? 'th' : 'td';
  return (
    <tr class={classesOf(node)} onClick={action ? () => apply(action) : undefined}>
      {children.map((cell, i) => (
        <Cell>
          {action && i === 0 ? (
            <button type="button" class="whole-row" data-action={action}>
              <Node node={cell} />
            </button>
          ) : (
            <Node node={cell} />
          )}
        </Cell>
      ))}
    </tr>
  );
}

function Table({ node }: Props): VNode {
  const rows = [...(node.children ?? [])];
  const headings = node.selected ? rows.shift() : undefined;
  return (
    <table>
      <thead>{headings && <TableRow node={headings} headings />}</thead>
      <tbody>
        {rows.map((row) => (
          <TableRow node={row} />
        ))}
      </tbody>
    </table>
  );
}

function Group({ node }: Props): VNode {
  return (
    <>
      {node.kind === 'card' && node.text && <h3>{node.text}</h3>}
      <Nodes nodes={node.children} />
    </>
  );
}

const CONTENTS: Record<PanelNode['kind'], (props: Props) => VNode> = {
  column: Group,
  row: Group,
  grid: Group,
  card: Group,
  tabs: Group,
  table: Table,
  table_row: TableRow,
  heading: ({ node }) => <h3>{node.text}</h3>,
  text: ({ node }) => <p>{node.text}</p>,
  code: ({ node: { value = '' } }) => <code class={value.length < SPOKEN_CODE_LENGTH_MAX ? 'spoken' : ''}>{value}</code>,
  player: ({ node }) => <PlayerName name={node.text} colour={node.colour} champion={node.selected} />,
  dice: ({ node }) => <Dice faces={node.faces ?? []} label={node.text} />,
  meter: ({ node }) => <Meter done={node.number ?? -1} label={node.text ?? node.hint} />,
  qr: QrCode,
  button: Button,
  field: Field,
  choice: Choice,
  toggle: Toggle,
};

function classesOf({ kind, tone, selected, screenOnly, children }: PanelNode): string {
  const classes = [`node-${kind}`, tone, selected && 'selected', screenOnly && 'screen-only', children?.[0]?.kind === 'card' && 'of-cards'];
  return classes.filter(Boolean).join(' ');
}

function Node({ node }: Props): VNode {
  const Contents = CONTENTS[node.kind];
  return (
    <div class={classesOf(node)} style={{ '--weight': node.weight ?? 1 }}>
      <Contents node={node} />
    </div>
  );
}

/** A control keeps its element, and so the focus, when lines come and go round it. */
export function Nodes({ nodes = [] }: { nodes?: PanelNode[] }): VNode {
  const seen = new Map<string, number>();
  const keyOf = ({ kind, action }: PanelNode): string => {
    const name = action ?? kind;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return `${name}/${seen.get(name)}`;
  };
  return (
    <>
      {nodes.map((node) => (
        <Node key={keyOf(node)} node={node} />
      ))}
    </>
  );
}
