// Plays for a bot that lives in this browser. It is lent money for its fees, and gives back what is left.

import { type Address, duelOf, type Game, readGame, readLine } from '../../generated/core';
import { sweep } from '../account/channel';
import { keyOf } from '../account/keys';
import { play, transfer } from '../account/send';
import { readFunds } from '../account/wallet';
import { balance, pathOf } from '../chain/suite';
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
  const loan = fullFloat / 4n;
  if ((await balance(bot)) > loan / 2n) return;
  const payer = channel && keyOf(channel.burner) && channel.float > 2n * loan ? channel.burner : wallet;
  await transfer(payer, bot, 'Fees for the bot', loan);
}

async function step(game: Game, bot: Address, level: string, wallet: Address): Promise<void> {
  const { stage, seats } = game.table;
  if (stage === 'ended') return sweep([bot], wallet);
  if (stage === 'playing' && seats[duelOf(game).mover]?.wallet !== bot) return;
  await fund(bot, wallet);
  if (stage === 'open') return void (await play(game, { join: { stake: 0n } }, "The bot's seat", bot));
  const { start, plies } = await readLine(game);
  const action = await think({ kind: game.spot.kind, level, fens: [start, ...plies.map((ply) => ply.fen)] });
  await play(game, { move: { step: game.step, action } }, "The bot's move", bot);
}

/** Does what the bot has to do in a game as it stands now. With several tabs, only the first finds anything. */
export function spar({ spot }: Game, bot: Address, level: string, wallet: Address): Promise<void> {
  const work = async () => step(await readGame(spot), bot, level, wallet);
  return isSecureContext ? navigator.locks.request(pathOf(spot), work) : work();
}
