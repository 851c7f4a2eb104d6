// The connection to one game's mailbox, which heals itself.

import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { GameRef } from '../../generated/core';

const RETRY_MS = 1_000;
/** A relay says that it is idle several times in this. */
const DEAD_MS = 12_000;

export class Line {
  private socket?: WebSocket;
  private letters: string[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly gameRef: GameRef,
    /** It is given each message in hex, and nothing when the connection is lost. */
    private readonly hear: (message?: string) => void,
  ) {
    this.connect();
  }

  private connect(): void {
    const url = new URL(`relay/${this.gameRef.contract}/${this.gameRef.id}`, location.href);
    const socket = new WebSocket(url.href.replace('http', 'ws'));
    Object.assign(this, { socket });
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.send(this.letters);
    socket.onclose = () => this.retry(RETRY_MS);
    socket.onmessage = ({ data }) => {
      this.watch();
      this.hear(bytesToHex(new Uint8Array(data)));
    };
    this.watch();
  }

  private watch(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reconnect(), DEAD_MS);
  }

  private retry(delay: number): void {
    this.close();
    this.hear();
    this.timer = setTimeout(() => this.connect(), delay);
  }

  reconnect(): void {
    this.retry(0);
  }

  private send(letters: string[]): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    for (const letter of letters) this.socket.send(hexToBytes(letter));
  }

  /** Sends those of some letters that are new, and all after each new connection. */
  post(letters: string[]): void {
    this.send(letters.filter((letter) => !this.letters.includes(letter)));
    this.letters = letters;
  }

  close(): void {
    clearTimeout(this.timer);

    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
  }
}
