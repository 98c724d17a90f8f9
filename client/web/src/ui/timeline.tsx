import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { say } from '../app/phrases';
import type { Timeline as Position } from '../core/types';
import { IconButton } from './icons';
import { ShellContext } from './nodes';

export function Timeline({ timeline }: { timeline: Position }): VNode {
  const { apply } = useContext(ShellContext);
  return (
    <div class="timeline">
      <input
        type="range"
        max={timeline.durationS}
        step="any"
        value={timeline.timeS}
        aria-label={say('PAIR_SEEK')}
        aria-valuetext={timeline.clock}
        onInput={(event) => apply('seek:0', event.currentTarget.value)}
      />
      <span>
        {timeline.clock} · {timeline.speed}×
      </span>
      <div>
        <IconButton icon="slower" label={say('CONTROL_SLOWER')} onPress={() => apply('speed:-1')} />
        <IconButton icon="previous" label={say('CONTROL_PREVIOUS_THROW')} onPress={() => apply('seek_throw:-1')} />
        <IconButton icon={timeline.paused ? 'play' : 'pause'} label={say('CONTROL_PAUSE')} onPress={() => apply('pause:0')} />
        <IconButton icon="next" label={say('CONTROL_NEXT_THROW')} onPress={() => apply('seek_throw:1')} />
        <IconButton icon="faster" label={say('CONTROL_FASTER')} onPress={() => apply('speed:1')} />
      </div>
    </div>
  );
}
