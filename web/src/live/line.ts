// The connection to one game's mailbox.

import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { GameRef } from '../../generated/core';
import { Socket } from '../lib/socket';

export class Line extends Socket {
  private letters: string[] = [];

  /** `hear` is given each message in hex, and nothing when the connection is lost. */
  constructor({ contract, id }: GameRef, hear: (message?: string) => void) {
    super(
      `relay/${contract}/${id}`,
      (message) => hear(message === undefined ? undefined : bytesToHex(new Uint8Array(message as ArrayBuffer))),
      () => this.sendAll(this.letters),
    );
  }

  private sendAll(letters: string[]): void {
    for (const letter of letters) this.send(hexToBytes(letter));
  }

  /** Sends those of some letters that are new, and all after each new connection. */
  post(letters: string[]): void {
    this.sendAll(letters.filter((letter) => !this.letters.includes(letter)));
    this.letters = letters;
  }
}
