// A live game's cards, which the site's dealer turns. The last answer is kept, for a contest with the site gone.

import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { dealtOn, type Game, hearDealer, layoutOf, readLiveCards, signCards } from '../../../generated/core';
import { keyFrom, meOf } from '../../account/keys';
import { signerOf } from '../../account/schemes';
import { play } from '../../account/send';
import { shelf } from '../../account/storage';
import { pathOf } from '../../chain/suite';
import { useStore } from '../../lib/store';
import { complain, reasonOf } from '../../ui/toasts';
import type { ViewProps } from '../catalog';

type Stage = 'waiting' | 'dealing' | 'closed';

const answers = shelf<string>('deals');

const RETRY_MS = 300;
const LONGEST_RETRY_MS = 2_000;
const TIMEOUT_MS = 8_000;

/** How often a spectator, or a second device, looks for new cards. */
const WATCH_MS = 2_000;

const MOVED = 'The game goes on on the chain, so make that move again.';

/** One page's line to the dealer of one game. */
class Dealer {
  private readonly path: string;
  private cards?: ReturnType<Dealer['read']>;
  leaving = new AbortController();

  constructor(
    private readonly game: Game,
    private readonly wallet?: string,
  ) {
    this.path = pathOf(game.gameRef);
  }

  private async read() {
    const { bytes, seed } = await readLiveCards(this.game.gameRef, this.wallet ? meOf(this.wallet) : undefined);
    return { bytes, hasKey: !!seed, pen: { signerOf, sign: seed ? keyFrom('ecdsa', seed).sign : () => undefined } };
  }

  open(): ReturnType<Dealer['read']> {
    this.cards ??= this.read();
    this.cards.catch(() => Object.assign(this, { cards: undefined }));
    return this.cards;
  }

  /** Sends a transcript, or with none only learns how far the game has come. */
  async ask(transcript?: string): Promise<Stage> {
    const [{ bytes, pen }, { contract, id }] = [await this.open(), this.game.gameRef];
    const body = {
      method: 'PUT',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ transcript }),
    };
    const response = await fetch(`deal/${contract}/${id}`, {
      ...(transcript && body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { stage, progress, error } = await response.json();
    if (!response.ok) throw new Error(`The site refused: ${error}.`);
    const known = answers.read()[this.path];
    if (progress && progress !== known) answers.put(this.path, hearDealer(bytes, known, progress, pen));
    return stage;
  }

  async sign(codes: string[], givesUp: boolean): Promise<string | undefined> {
    const { bytes, pen } = await this.open();
    return signCards(bytes, answers.read()[this.path], codes, givesUp, pen);
  }

  /** Tries until the dealer has answered some moves, or the game has left the site. */
  async send(codes: string[], onFailure: (error: unknown) => void): Promise<void> {
    const [{ signal }, transcript] = [this.leaving, await this.sign(codes, false)];
    for (let pause = RETRY_MS; !signal.aborted; pause = Math.min(1.2 * pause, LONGEST_RETRY_MS)) {
      const stage = transcript ? await this.ask(transcript).catch(onFailure) : 'closed';
      if (stage === 'dealing') return;
      if (stage === 'closed') await this.contest();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    throw new Error(MOVED);
  }

  contest(): Promise<unknown> {
    return play(this.game, { contest: { progress: answers.read()[this.path] } }, 'Taking your game to the chain');
  }
}

export type Dealing = NonNullable<ReturnType<typeof useDealer>['dealing']>;

/** A game with all the cards that are known, and while it is live what can be asked of its dealer. */
export function useDealer({ game, seat }: ViewProps) {
  const [path, wallet] = [pathOf(game.gameRef), game.table.seats[seat ?? -1]?.wallet];
  const isLive = useMemo(() => layoutOf(game, []).isOffChain, [game]);
  const dealer = useMemo(() => (isLive ? new Dealer(game, wallet) : undefined), [isLive, path, wallet]);
  const answer = useStore(answers)[path];
  const shown = useMemo(() => (dealer && answer ? dealtOn(game, answer) : game), [dealer, game, answer]);
  const [trouble, setTrouble] = useState<string>();
  const send = (line: Dealer, codes: string[]) =>
    line
      .send(codes, (error) => setTrouble(error instanceof TypeError ? undefined : reasonOf(error)))
      .then(() => setTrouble(undefined));

  const begin = useEffectEvent(async (line: Dealer) => {
    await line.ask().catch(() => undefined);
    if (!wallet || !(await line.open()).hasKey) return wallet && setTrouble('This browser has no key for its moves.');
    if (!answers.read()[path]) await send(line, []);
  });
  useEffect(() => {
    if (!dealer) return;
    dealer.leaving = new AbortController();
    const { signal } = dealer.leaving;
    const look = () => document.hidden || dealer.ask().catch(() => undefined);
    begin(dealer).catch((error) => signal.aborted || complain(error));
    for (const event of ['focus', 'visibilitychange']) addEventListener(event, look, { signal });
    const timer = wallet ? undefined : setInterval(look, WATCH_MS);
    signal.onabort = () => clearInterval(timer);
    return () => dealer.leaving.abort();
  }, [dealer, wallet]);
  useEffect(() => (game.table.end ? answers.remove(path) : undefined), [game, path]);

  const dealing = dealer && {
    trouble,
    send: (codes: string[]) => send(dealer, codes),
    contest: () => dealer.contest(),
    /** Tells whether the dealer has taken it. */
    async giveUp(codes: string[]): Promise<boolean> {
      const transcript = await dealer.sign(codes, true).catch(() => undefined);
      return !!transcript && (await dealer.ask(transcript).catch(() => undefined)) === 'dealing';
    },
  };
  return { shown, dealing };
}
