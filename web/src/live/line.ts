// The connection to one game's mailbox, which heals itself.

import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { openPost, type Post, type Spot } from '../../generated/core';

const RETRY_MS = 1_000;
/** A relay says that it is idle several times in this. */
const DEAD_MS = 12_000;

export class Line {
  /** Whether the relay has told all that it has, and is still there. */
  isConnected = false;
  private socket?: WebSocket;
  private letter?: string;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly spot: Spot,
    private readonly onPost: (post: Post) => void,
  ) {
    this.connect();
  }

  private connect(): void {
    const url = new URL(`relay/${this.spot.contract}/${this.spot.id}`, location.href);
    const socket = new WebSocket(url.href.replace('http', 'ws'));
    Object.assign(this, { socket });
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.send();
    socket.onclose = () => this.retry(RETRY_MS);
    socket.onmessage = ({ data }) => {
      this.watch();
      const post = openPost(bytesToHex(new Uint8Array(data)));
      if (post) this.onPost(post);
      else this.isConnected = true;
    };
    this.watch();
  }

  private watch(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(0), DEAD_MS);
  }

  private retry(delay: number): void {
    this.close();
    this.timer = setTimeout(() => this.connect(), delay);
  }

  private send(): void {
    if (this.letter && this.socket?.readyState === WebSocket.OPEN) this.socket.send(hexToBytes(this.letter));
  }

  /** Sends a letter, now and after each new connection. */
  post(letter?: string): void {
    if (letter === this.letter) return;
    this.letter = letter;
    this.send();
  }

  close(): void {
    clearTimeout(this.timer);
    this.isConnected = false;
    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
  }
}
