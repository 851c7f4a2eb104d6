// Plays for a bot that lives in this browser. It is lent money for its fees, and gives back what is left.

import { type Address, duelOf, type Game, readGame, readLine } from '../../generated/core';
import { sweep } from '../account/channel';
import { keyOf } from '../account/keys';
import { exclusively } from '../account/locks';
import { play, transfer } from '../account/send';
import { readFunds } from '../account/wallet';
import { readGamesUnderWay } from '../chain/queries';
import { balance, pathOf } from '../chain/suite';
import { least } from '../lib/bigint';
import type { Problem } from './worker';

function think(problem: Problem): Promise<string> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return new Promise<string>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new Error('The bot cannot think in this browser.'));
    worker.postMessage(problem);
  }).finally(() => worker.terminate());
}

async function fund(bot: Address, wallet: Address): Promise<void> {
  const { channel, fullFloat } = await readFunds(wallet);
  if ((await balance(bot)) > fullFloat / 16n) return;
  // Nobody has asked for this, so it never opens the wallet.
  const hasBurner = channel && keyOf(channel.burner);
  if (!hasBurner && !keyOf(wallet)) throw new Error('The bot needs your channel for its fees.');
  const [payer, held] = hasBurner ? [channel.burner, channel.float] : [wallet, await balance(wallet)];
  await transfer(payer, bot, 'Fees for the bot', least(held, fullFloat) / 4n);
}

const isBusy = async (bot: Address) => (await readGamesUnderWay(bot)).length > 0;

async function step(game: Game, bot: Address, level: string, wallet: Address): Promise<void> {
  const { stage, seats } = game.table;
  if (stage === 'ended') return (await balance(bot)) === 0n || (await isBusy(bot)) ? undefined : sweep([bot], wallet);
  if (stage === 'playing' && seats[duelOf(game).mover]?.wallet !== bot) return;
  await fund(bot, wallet);
  if (stage === 'open') return void (await play(game, { join: { stake: 0n } }, "The bot's seat", bot));
  const { start, plies } = await readLine(game);
  const action = await think({ kind: game.gameRef.kind, level, fens: [start, ...plies.map((ply) => ply.fen)] });
  await play(game, { move: { step: game.step, action } }, "The bot's move", bot);
}

/** Does what the bot has to do in a game as it stands now. With several tabs, only the first finds anything. */
export function spar({ gameRef }: Game, bot: Address, level: string, wallet: Address): Promise<void> {
  return exclusively(`bot ${pathOf(gameRef)}`, async () => step(await readGame(gameRef), bot, level, wallet));
}
