// The connection to one game's mailbox, which heals itself.

import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { GameRef } from '../../generated/core';

const RETRY_MS = 1_000;
/** A relay says that it is idle several times in this. */
const DEAD_MS = 12_000;

export class Line {
  private socket?: WebSocket;
  private letter?: string;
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
    socket.onopen = () => this.send();
    socket.onclose = () => this.retry(RETRY_MS);
    socket.onmessage = ({ data }) => {
      this.watch();
      this.hear(bytesToHex(new Uint8Array(data)));
    };
    this.watch();
  }

  private watch(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(0), DEAD_MS);
  }

  private retry(delay: number): void {
    this.close();
    this.hear();
    this.timer = setTimeout(() => this.connect(), delay);
  }

  private send(): void {
    if (this.letter && this.socket?.readyState === WebSocket.OPEN) this.socket.send(hexToBytes(this.letter));
  }

  /** Sends a letter, now and after each new connection. */
  post(letter: string): void {
    if (letter === this.letter) return;
    this.letter = letter;
    this.send();
  }

  close(): void {
    clearTimeout(this.timer);

    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
  }
}
