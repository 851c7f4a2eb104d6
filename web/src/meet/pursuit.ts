// From a wish that the player has agreed to, to their seat in the game. A match that is called off costs no stake.

import { navigate } from 'wouter/use-hash-location';
import {
  type Address,
  checkMatch,
  type GameContract,
  type GameRef,
  mostTries,
  readGame,
  readTerms,
} from '../../generated/core';
import { head } from '../chain/head';
import { contractOf, pathOf } from '../chain/suite';
import { type Readable, store, until } from '../lib/store';
import { readNames } from '../people/names';
import { sitDown } from '../table/joining';
import { create } from '../table/opening';
import type { Consent } from '../table/seating';
import { seatOf } from '../table/seats';
import { complain, tell } from '../ui/toasts';
import { alone, giveUp, seatings } from './leftovers';
import { type Match, matchmaker, type Standing, say, want } from './line';
import { tableFor } from './tables';
import { keepPursuit, keptPursuit, type Pursuit, pursuit, stopWaiting } from './wanted';
import { orderOf, wishOf } from './wishes';

export const isSeating = store(false);

/** The paths of tables that are reserved for the wallet, and that it need not be told of. */
export const dismissed = store<string[]>([]);

/** How long a seat is kept after all have said that they have theirs. */
const PATIENCE_MS = 30_000;

const REPLACED = 'You have asked for a game in another tab.';

const news: Readable<void> = {
  get() {},
  subscribe(listener) {
    const stops = [matchmaker, pursuit, head].map((source) => source.subscribe(listener));
    return () => stops.map((stop) => stop());
  },
};

/** Waits until something may have changed. */
function change(): Promise<void> {
  let calls = 0;
  return until(news, () => calls++ > 0, 1_000);
}

class Attempt {
  private standing: () => Standing | undefined = () => undefined;
  private readonly wish;
  /** Whether it has paid for a seat. */
  hasSat = false;

  constructor(
    private readonly wanted: Pursuit,
    private readonly gameContract: GameContract,
  ) {
    this.wish = wishOf(wanted.code, wanted.wallet);
  }

  /** Gives the game, unless there is a reason to begin anew. */
  async run(): Promise<GameRef | undefined> {
    const { code, wallet, feeBps } = this.wanted;
    keepPursuit(this.wanted);
    for (let isTold = false; pursuit.get() === this.wanted; await change()) {
      const table = this.wish.players.length === 0 && (await tableFor(code, wallet, feeBps))?.gameRef;
      if (pursuit.get() !== this.wanted) break;
      const standing = this.standing();
      if (standing?.is === 'matched') return this.seat(() => this.takePart(standing));
      if (table) want(null);
      if (table) return this.seat(() => this.join(table));
      if (standing?.is === 'declined') return this.end(`${await readNames([standing.by])} has declined.`);
      if (standing?.is === 'replaced') return this.end(REPLACED);
      if (standing?.is === 'idle') return this.end('That game is for other players.');
      if (standing && standing.is !== 'waiting') break;
      if (!isTold && matchmaker.get()?.wallet === wallet) [this.standing, isTold] = [want(code), true];
    }
    return undefined;
  }

  private end(why: string): undefined {
    if (pursuit.get() === this.wanted) stopWaiting();
    tell(why);
  }

  private async seat(work: () => Promise<GameRef | undefined>): Promise<GameRef | undefined> {
    keepPursuit(undefined);
    isSeating.set(true);
    return alone(this.wanted.wallet, work).finally(() => isSeating.set(false));
  }

  /** The player's yes, which stands only while they wait, and any match holds. */
  private consent(isMatch: boolean): Consent {
    const holds = () => pursuit.get() === this.wanted && (!isMatch || this.standing()?.is === 'matched');
    return { feeBps: this.wanted.feeBps, holds };
  }

  /** It gives nothing if the table has gone. */
  private async join(gameRef: GameRef, match?: Match): Promise<GameRef | undefined> {
    const { code, wallet, feeBps } = this.wanted;
    const [game, consent] = [await readGame(gameRef), this.consent(match !== undefined)];
    if (game.table.stage !== 'open') return undefined;
    if (match) checkMatch(code, wallet, match.players, match.white, game);
    else if (!(await tableFor(code, wallet, feeBps, [game]))) return undefined;
    try {
      if (await sitDown(game, this.wish.proposal.way, consent)) return gameRef;
    } catch (error) {
      const { table } = await readGame(gameRef);
      if (seatOf(table, wallet) !== undefined) return gameRef;
      if (table.stage === 'open' && consent.holds()) throw error;
      return undefined;
    }
    return consent.holds() ? this.end('No seat was taken.') : undefined;
  }

  /** Joins a match's table once this browser's node has it. */
  private async follow(): Promise<GameRef | undefined> {
    for (let match = this.standing(); match?.is === 'matched'; match = this.standing()) {
      const gameRef = match.id && { ...this.gameContract, id: match.id };
      if (gameRef && (await readGame(gameRef).catch(() => undefined))) {
        seatings.put(this.wanted.wallet, { players: match.players, least: gameRef });
        dismissed.set([...dismissed.get(), pathOf(gameRef)]);
        return this.join(gameRef, match);
      }
      await change();
    }
    return undefined;
  }

  private async open({ players, white }: Match): Promise<GameRef | undefined> {
    const order = orderOf(this.wish.proposal, players.slice(1), white ? 'white' : 'black');
    const [consent, { games }] = [this.consent(true), await readTerms(this.gameContract)];
    seatings.put(this.wanted.wallet, { players, least: { ...this.gameContract, id: games + 1 } });
    const made = await create(this.gameContract, { ...order, consent });
    return made?.gameRef ?? (consent.holds() ? this.end('No table was opened.') : undefined);
  }

  private async takePart(match: Match): Promise<GameRef | undefined> {
    const { code, wallet } = this.wanted;
    checkMatch(code, wallet, match.players, match.white);
    const gameRef = await (match.players[0] === wallet ? this.open(match) : this.follow());
    this.hasSat = gameRef !== undefined;
    if (gameRef) say({ seated: gameRef.id });
    for (let limit = 0; gameRef && (await readGame(gameRef)).table.stage === 'open'; await change()) {
      const stage = this.standing()?.is;
      if (stage === 'matched' || limit === 0) limit = performance.now() + PATIENCE_MS;
      if (stage !== 'matched' && (stage !== 'seated' || performance.now() > limit)) break;
    }
    const standing = this.standing();
    if (gameRef && (await giveUp(gameRef, wallet))) return gameRef;
    seatings.remove(wallet);
    if (standing?.is === 'replaced') return this.end(REPLACED);
    const absent = standing?.is === 'called_off' ? standing.absent.filter((player) => player !== wallet) : [];
    if (absent.length > 0) tell(`${await readNames(absent)} did not come. Nothing is staked.`);
    return undefined;
  }
}

/** Waits for a game in place of any other, and goes to it from whichever page is open. */
export async function pursue(wanted: Pursuit): Promise<void> {
  pursuit.set(wanted);
  try {
    for (let tries = 0; pursuit.get() === wanted; ) {
      if (tries >= mostTries())
        throw new Error(`${tries} matches were called off, so the wait is over. Nothing is staked.`);
      const gameContract = contractOf(wishOf(wanted.code).proposal.kind);
      if (!gameContract) throw new Error('This site takes no new games of that kind.');
      const attempt = new Attempt(wanted, gameContract);
      const gameRef = await attempt.run();
      tries += Number(attempt.hasSat);
      // The page of a wish would offer it again.
      if (gameRef) return navigate(pathOf(gameRef), { replace: location.hash.startsWith('#/meet/') });
    }
  } catch (error) {
    complain(error);
  } finally {
    if (pursuit.get() === wanted) stopWaiting();
  }
}

/** Goes on with what this tab waited for before it was reloaded. */
export function resumeWaiting(wallet?: Address): void {
  const kept = keptPursuit();
  if (kept && kept.wallet === wallet) void pursue(kept);
}
