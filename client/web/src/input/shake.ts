// Shaking the phone to throw. Browsers report motion only in a secure context.
import { handheld } from '../app/device';

const JOLT_MPS2 = 14;
const FULL_STRENGTH_MPS2 = 40;
const JOLTS_MIN = 6;
const STILL_MS = 250;

export const canShake = isSecureContext && 'DeviceMotionEvent' in window && handheld;

/** An iPhone asks its owner first, and only in answer to a press. */
const motion = (canShake ? DeviceMotionEvent : {}) as { requestPermission?: () => Promise<string> };

export const canShakeUnasked = canShake && !motion.requestPermission;

export async function allowShaking(): Promise<boolean> {
  return !motion.requestPermission || (await motion.requestPermission()) === 'granted';
}

/** Calls back with a strength when a shake has ended. */
export function shakeListener(onShaken: (strength: number) => void): (event: DeviceMotionEvent) => void {
  let jolts = 0;
  let peak = 0;
  let joltedAt = 0;
  return ({ acceleration, timeStamp }) => {
    const force = Math.hypot(acceleration?.x ?? 0, acceleration?.y ?? 0, acceleration?.z ?? 0);
    if (force > JOLT_MPS2) {
      jolts++;
      peak = Math.max(peak, force);
      joltedAt = timeStamp;
    } else if (timeStamp - joltedAt > STILL_MS) {
      if (jolts >= JOLTS_MIN) onShaken(Math.min(peak / FULL_STRENGTH_MPS2, 1));
      jolts = peak = 0;
    }
  };
}
