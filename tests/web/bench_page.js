// What opening the link costs a phone that has never been here. Prints a JSON line.
import { closeChromium, Guest } from './guest.js';
import { Room } from './room.js';

const LINK = { offline: false, latency: 10, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
const SLOWDOWN = 4;

/** Presses each button as soon as it is there, so that the time is all waiting. */
function hurry() {
  new MutationObserver(() => {
    const next = document.querySelector('form .grand:enabled, [data-action^="seat:"]');
    if (next && !next.dataset.pressed) {
      next.dataset.pressed = 'yes';
      window.formMs ??= performance.now();
      next.click();
    }
    if (localStorage.getItem('moonroom/levels')) window.levelMs ??= performance.now();
    if (document.querySelector('.cheer')) window.seatMs ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

const [graphics] = process.argv.slice(2);
const endings = [];
const run = { after: (ending) => endings.unshift(ending) };
try {
  const room = await Room.open(run);
  const guest = await Guest.create(run, { prepare: hurry });
  const devTools = await guest.page.context().newCDPSession(guest.page);
  const bytes = { files: 0, socket: 0 };
  devTools.on('Network.loadingFinished', ({ encodedDataLength }) => (bytes.files += encodedDataLength));
  guest.page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (bytes.socket += payload.length)));
  await devTools.send('Network.enable');
  await devTools.send('Network.emulateNetworkConditions', LINK);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });

  await guest.visit(room.listening.web, { graphics });
  await guest.page.waitForFunction(() => window.seatMs && window.levelMs, null, { polling: 200 });
  const times = await guest.page.evaluate(() => ({ form_s: window.formMs / 1000, seat_s: window.seatMs / 1000, level_s: window.levelMs / 1000 }));
  console.log(JSON.stringify({ ...times, file_bytes: bytes.files, socket_bytes: bytes.socket }));
} finally {
  for (const ending of endings) await ending();
  await closeChromium();
}
