/** A page that has been frozen finds a backlog on waking. Past this, it dials afresh. */
const INBOX_BYTES_MAX = 16 << 20;

export class RoomSocket {
  private readonly socket: WebSocket;
  private inbox: Uint8Array[] = [];
  private inboxBytes = 0;
  private outbox: Uint8Array[] = [];

  constructor(onActivity: () => void) {
    this.socket = new WebSocket(new URL('ws', location.href).href.replace(/^http/, 'ws'));
    this.socket.binaryType = 'arraybuffer';
    this.socket.onclose = onActivity;
    this.socket.onopen = () => {
      for (const message of this.outbox.splice(0)) this.socket.send(message);
    };
    this.socket.onmessage = ({ data }: MessageEvent<unknown>) => {
      if (!(data instanceof ArrayBuffer) || this.inboxBytes > INBOX_BYTES_MAX) {
        this.close();
        return;
      }
      this.inbox.push(new Uint8Array(data));
      this.inboxBytes += data.byteLength;
      onActivity();
    };
  }

  get closed(): boolean {
    return this.socket.readyState >= WebSocket.CLOSING;
  }

  get waitingBytes(): number {
    return this.outbox.reduce((sum, message) => sum + message.length, this.socket.bufferedAmount);
  }

  receive(): Uint8Array | undefined {
    const message = this.inbox.shift();
    this.inboxBytes -= message?.length ?? 0;
    return message;
  }

  send(message: Uint8Array): void {
    if (this.socket.readyState === WebSocket.CONNECTING) this.outbox.push(message);
    else if (!this.closed) this.socket.send(message);
  }

  close(): void {
    this.socket.close();
  }
}
