// One seat's part in one live game, or a spectator's. The engine decides; this gives it storage, a line and time.
import { useEffect, useMemo } from 'react';
import { type Game, LiveDriver, type LiveEvent, type LiveState } from '../../generated/core';
import { UNSIGNED } from '../account/extension';
import { signerOf } from '../account/schemes';
import { play } from '../account/send';
import { online } from '../chain/connection';
import { hasRelay, siteTime } from '../chain/site';
import { pathOf } from '../chain/suite';
import { store, useStore } from '../lib/store';
import { complain } from '../ui/toasts';
import { openSeat } from './keys';
import { Line } from './line';
import { liveStates } from './states';
import { stayAwake } from './wakeLock';

const TICK_MS = 200;
const RETRY_MS = 3_000;

/** Only the wallet's own failure is news. Any other is tried again. */
const refusal = (error: Error) => error.message.includes(UNSIGNED) && complain(error);

const sessions = new Map<string, LiveSession>();

export class LiveSession {
  /** Nothing, until it is known what the seat knows. */
  readonly state = store<LiveState | undefined>(undefined);
  private driver?: LiveDriver;
  private line?: Line;
  /** The driver takes one event at a time. */
  private queue: Promise<unknown> = Promise.resolve();
  private sendAt = 0;
  /** Whether a try has failed. The wallet is then opened only if the player asks. */
  private hasFailed = false;
  private users = 0;
  private leaving = new AbortController();

  constructor(
    private game: Game,
    private readonly seat?: number,
  ) {}

  /** Keeps it at work until the function that it gives is called. */
  hold(): () => void {
    if (this.users++ === 0) this.start();
    return () => --this.users === 0 && this.leaving.abort();
  }

  private start(): void {
    this.leaving = new AbortController();
    const { signal } = this.leaving;
    const hear = (message?: string) => this.take(message ? { receive: message } : 'disconnect').catch(complain);
    this.line = hasRelay ? new Line(this.game.gameRef, hear) : undefined;
    const timer = setInterval(() => this.take(online.get() ? 'tick' : 'offline').catch(complain), TICK_MS);
    signal.onabort = () => {
      clearInterval(timer);
      this.line?.close();
    };
    document.addEventListener('visibilitychange', () => document.hidden || this.line?.reconnect(), { signal });
    if (this.seat !== undefined) stayAwake(signal);
    const isAtStake = () => this.state.get()?.hasKey && !this.game.live?.isOnChain && !this.game.live?.referee;
    addEventListener('beforeunload', (event) => isAtStake() && event.preventDefault(), { signal });
    // The time during which nobody held it is not the relay's silence.
    this.queue = this.queue.then(() => {
      this.driver?.free();
      this.driver = undefined;
    });
  }

  private async open(): Promise<LiveDriver> {
    return LiveDriver.open(this.game, this.seat, {
      ...(await openSeat(this.game, this.seat)),
      hasRelay,
      signerOf,
      now: siteTime,
      post: (letters) => this.line?.post(letters),
      reconnect: () => this.line?.reconnect(),
    });
  }

  private take(event: LiveEvent): Promise<void> {
    const taking = this.queue.then(async () => {
      this.driver ??= await this.open();
      const news = await this.driver.take(event);
      if (news) this.state.set(news);
      if (news && this.seat !== undefined) liveStates.set({ ...liveStates.get(), [pathOf(this.game.gameRef)]: news });
      const { hasKey, isDue } = this.state.get() ?? {};
      if (hasKey && isDue && performance.now() >= this.sendAt)
        this.send(!this.hasFailed).catch(this.hasFailed ? () => undefined : refusal);
    });
    this.queue = taking.catch(() => undefined);
    return taking;
  }

  update(game: Game): void {
    this.game = game;
    this.take({ update: game }).catch(complain);
  }

  /** Sends what is due. What rests on the relay's word alone is sent only when the player asks. */
  async send(mayPrompt = true): Promise<void> {
    this.sendAt = Number.POSITIVE_INFINITY;
    try {
      // Another tab may know more, and a contest has one answer.
      await this.take('reload');
      const { log = '', ruling } = this.state.get() ?? {};
      const wallet = this.game.table.seats[this.seat ?? -1]?.wallet;
      await play(this.game, { settle: { log, ruling } }, mayPrompt ? 'Settling your game' : undefined, wallet);
      this.sendAt = performance.now() + (mayPrompt ? TICK_MS : RETRY_MS);
    } catch (error) {
      this.hasFailed = true;
      this.sendAt = performance.now() + RETRY_MS;
      throw error;
    }
  }

  /** Takes a turn in the position that is shown. */
  async act(event: LiveEvent): Promise<void> {
    const step = this.state.get()?.game.step;
    await this.queue;
    if (typeof event !== 'string' && this.state.get()?.game.step !== step)
      throw new Error('The game has moved on, so this was not sent.');
    await this.take(event);
    const state = this.state.get();
    if (state?.isDue && !state.hasKey) await this.send();
  }
}

const UNKNOWN = store<LiveState | undefined>(undefined);

/** The session of a game, if that is live and under way. Every page of this tab shares it. */
export function useLiveSession(game: Game, seat?: number): { session?: LiveSession; state?: LiveState } {
  const name = game.live && game.table.stage === 'playing' ? `${game.live.keys} ${seat}` : undefined;
  if (name && !sessions.has(name)) sessions.set(name, new LiveSession(game, seat));
  const session = useMemo(() => (name ? sessions.get(name) : undefined), [name]);
  useEffect(() => session?.hold(), [session]);
  useEffect(() => session?.update(game), [session, game]);
  return { session, state: useStore(session?.state ?? UNKNOWN) };
}
