// The functions that entry/browser.h declares.
import type { Heap, Pointer } from './heap';
import { deleteLevel, readLevel, writeLevel } from './level_store';
import { lasting } from './records';
import { RoomSocket } from './sockets';

const NOT_YET = -1;
const CLOSED = -2;

export class BrowserImports {
  heap!: Heap;
  /** Called when there is something new for the session to read. */
  onActivity = (): void => {};
  private readonly sockets = new Map<number, RoomSocket>();
  private socketsOpened = 0;
  private readonly lookups = new Map<string, Uint8Array | null>();

  /** Cuts the line without a goodbye, so that the room keeps the player. */
  hangUp(): void {
    for (const socket of this.sockets.values()) socket.close();
  }

  socket_open(): number {
    this.sockets.set(++this.socketsOpened, new RoomSocket(() => this.onActivity()));
    return this.socketsOpened;
  }

  socket_receive(number: number, into: Pointer, capacity: number): number {
    const socket = this.sockets.get(number);
    const message = socket?.receive();
    if (!message) return socket?.closed === false ? NOT_YET : CLOSED;
    if (message.length > capacity) return CLOSED;
    this.heap.view(into, capacity).set(message);
    return message.length;
  }

  socket_send(number: number, message: Pointer, size: number): void {
    this.sockets.get(number)?.send(this.heap.view(message, size).slice());
  }

  socket_waiting(number: number): number {
    return this.sockets.get(number)?.waitingBytes ?? 0;
  }

  socket_close(number: number): void {
    this.sockets.get(number)?.close();
    this.sockets.delete(number);
  }

  record_read(name: Pointer): Pointer {
    const text = lasting.read(this.heap.readText(name));
    return text === null ? 0 : this.heap.giveText(text);
  }

  record_write(name: Pointer, text: Pointer): void {
    lasting.write(this.heap.readText(name), text ? this.heap.readText(text) : null);
  }

  level_size(name: Pointer): number {
    const hash = this.heap.readText(name);
    const found = this.lookups.get(hash);
    if (found === undefined) {
      this.lookups.set(hash, null);
      void readLevel(hash).then((bytes) => this.lookups.set(hash, bytes));
    }
    if (found?.length === 0) this.lookups.delete(hash);
    return found?.length ?? NOT_YET;
  }

  level_take(name: Pointer, into: Pointer): void {
    const hash = this.heap.readText(name);
    const bytes = this.lookups.get(hash);
    if (bytes) this.heap.view(into, bytes.length).set(bytes);
    this.lookups.delete(hash);
  }

  level_write(name: Pointer, bytes: Pointer, size: number): void {
    writeLevel(this.heap.readText(name), this.heap.view(bytes, size).slice());
  }

  level_delete(name: Pointer): void {
    deleteLevel(this.heap.readText(name));
  }
}
