// One seat's part in one live game, or a spectator's. The core decides; this stores, posts and sends.

import { useEffect, useMemo } from 'react';
import {
  type Address,
  type Change,
  type Course,
  changeBook,
  courseOf,
  type Game,
  newBook,
  type Pen,
  type Post,
} from '../../generated/core';
import { keyFrom } from '../account/keys';
import { signerOf } from '../account/schemes';
import { play } from '../account/send';
import { hasRelay } from '../chain/site';
import { pathOf } from '../chain/suite';
import { store, useStore } from '../lib/store';
import { complain } from '../ui/toasts';
import { courses } from './courses';
import { changeKept, readKept } from './keys';
import { Line } from './line';

const TICK_MS = 200;
const RETRY_MS = 3_000;
/** How long a seat that has no book waits to hear from the relay. */
const HEARING_MS = 10_000;

const parties = new Map<string, Party>();

export class Party {
  /** Nothing, until it is known what the seat knows. */
  readonly course = store<Course | undefined>(undefined);
  book: string;
  /** The move key, if it is in this browser. */
  private key?: Address;
  private pen: Pen = { sign: () => undefined, signerOf };
  private line?: Line;
  private readonly heard: (string | undefined)[] = [undefined, undefined];
  private heardAt = Date.now();
  private sendAt = 0;
  private users = 0;
  private leaving = new AbortController();

  constructor(
    private game: Game,
    private readonly seat?: number,
  ) {
    this.book = newBook(seat ?? 0, false);
  }

  get hasKey(): boolean {
    return this.key !== undefined;
  }

  /** Keeps it at work until the function that it gives is called. */
  hold(): () => void {
    if (this.users++ === 0) this.start().catch(complain);
    return () => --this.users === 0 && this.leaving.abort();
  }

  private async start(): Promise<void> {
    this.leaving = new AbortController();
    const { signal } = this.leaving;
    const key = this.seat === undefined ? undefined : this.game.live?.keys[this.seat];
    const kept = key ? await readKept(key) : undefined;
    if (signal.aborted) return;
    if (kept) Object.assign(this, { key, book: kept.book, pen: { sign: keyFrom('ecdsa', kept.seed).sign, signerOf } });
    const line = hasRelay ? new Line(this.game.spot, (post) => this.receive(post).catch(complain)) : undefined;
    Object.assign(this, { line, heardAt: Date.now() });
    const timer = setInterval(() => this.tick().catch(complain), TICK_MS);
    signal.onabort = () => {
      clearInterval(timer);
      line?.close();
    };
    addEventListener('beforeunload', (event) => this.hasKey && !this.game.live?.isOnChain && event.preventDefault(), {
      signal,
    });
    if (kept) this.show();
  }

  update(game: Game): void {
    this.game = game;
    if (this.course.get()) this.reread().then(() => this.show(), complain);
  }

  /** Another tab may know more, and a contest has one answer. */
  private async reread(): Promise<void> {
    if (this.key) this.book = await changeKept(this.key, (book) => book);
  }

  private show(): void {
    const course = courseOf(this.game, this.book, Date.now());
    this.line?.post(course.letter);
    this.course.set(course);
    if (this.seat !== undefined) courses.set({ ...courses.get(), [pathOf(this.game.spot)]: course });
    if (this.hasKey && course.isDue && Date.now() >= this.sendAt) this.send().catch(() => undefined);
  }

  /** Sends what is due. What rests on the relay's word alone is sent only when the player asks. */
  async send(): Promise<void> {
    this.sendAt = Number.POSITIVE_INFINITY;
    try {
      await this.reread();
      await play(this.game, { settle: { book: this.book } }, 'Settling your game');
      this.sendAt = 0;
    } catch (error) {
      this.sendAt = Date.now() + RETRY_MS;
      throw error;
    }
  }

  private async change(change: Change, at = Date.now(), check?: (book: string) => void): Promise<void> {
    const changed = (book: string) => {
      check?.(book);
      return changeBook(this.game, book, change, this.pen, at);
    };
    this.book = this.key ? await changeKept(this.key, changed) : changed(this.book);
    this.show();
  }

  private receive({ seat, letter, age }: Post): Promise<void> {
    this.heard[seat] = letter;
    if (!this.hasKey) return this.change({ overhear: this.heard }, Date.now() - age);
    // The seat's own letter may be another tab's.
    const isKnown = seat === this.seat && letter === this.course.get()?.letter;
    return isKnown ? Promise.resolve() : this.change({ receive: letter });
  }

  private async tick(): Promise<void> {
    const course = this.course.get();
    const isHeard = this.line?.isConnected && (!course?.letter || course.letter === this.heard[this.seat ?? 0]);
    if (isHeard) this.heardAt = Date.now();
    const unheard = Math.min(Math.max(0, Date.now() - this.heardAt), 2 ** 31);
    if (!course) return void ((isHeard || !this.line || unheard > HEARING_MS) && this.show());
    if (!this.hasKey) return;
    const change = { tick: unheard };
    // A trial with no pen signs nothing, and saves storing a book that has not changed.
    const trial = changeBook(this.game, this.book, change, { sign: () => undefined, signerOf }, Date.now());
    if (trial !== this.book) return this.change(change);
    if (!course.isOffChain || course.isDue) {
      const isDue = courseOf(this.game, this.book, Date.now()).isDue;
      if (isDue !== course.isDue || (isDue && Date.now() >= this.sendAt)) await this.change(change);
    }
  }

  /** Takes a turn in the position that is shown, which another tab may have left since. */
  async act(change: Change): Promise<void> {
    const step = this.course.get()?.game.step;
    await this.change(change, Date.now(), (book) => {
      const isStale = typeof change !== 'string' && courseOf(this.game, book, 0).game.step !== step;
      if (isStale) throw new Error('The game has moved on, so this was not sent.');
    });
    this.heardAt = Date.now();
    if (!this.hasKey && this.course.get()?.isDue) await this.send();
  }
}

const NO_COURSE = store<Course | undefined>(undefined);

/** The party to a game, if that is live and under way. Every page of this tab shares it. */
export function useParty(game: Game, seat?: number): { party?: Party; course?: Course } {
  const name = game.live && game.table.stage === 'playing' ? `${game.live.keys} ${seat}` : undefined;
  if (name && !parties.has(name)) parties.set(name, new Party(game, seat));
  const party = useMemo(() => (name ? parties.get(name) : undefined), [name]);
  useEffect(() => party?.hold(), [party]);
  useEffect(() => party?.update(game), [party, game]);
  return { party, course: useStore(party?.course ?? NO_COURSE) };
}
