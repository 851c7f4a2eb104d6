// Does with each bundle what contracts-UI does: loads it, deploys it, calls it with
// exactly the gas of a dry run, and decodes its views, errors and events.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { env } from 'node:process';
import { after, before, test } from 'node:test';
import { URL } from 'node:url';
import { ApiPromise, Keyring, WsProvider } from '@polkadot/api';
import { Abi, CodePromise } from '@polkadot/api-contract';

const BUNDLES = new URL('../../cli/artifacts/', import.meta.url);
const TOKEN = 10n ** 12n;

let api, symbol, people, alice, bob, roomy, registry, manager;
const deployed = [];

/** Sends a transaction, and resolves once a block has it. */
function included(transaction, signer) {
  return new Promise((resolve, reject) => {
    const watch = (result) => {
      if (result.dispatchError || result.isError) reject(new Error(`failed: ${result.dispatchError}`));
      else if (result.status.isInBlock) resolve(result);
    };
    transaction.signAndSend(signer, { nonce: -1 }, watch).catch(reject);
  });
}

async function deploy(name, ...args) {
  const abi = new Abi(readFileSync(new URL(`${name}.contract`, BUNDLES), 'utf8'), api.registry.getChainProperties());
  const options = { gasLimit: roomy, salt: `0x${randomBytes(8).toString('hex')}` };
  const { contract } = await included(new CodePromise(api, abi, abi.info.source.wasm).tx.new(options, ...args), alice);
  deployed.push(`${name}.contract`);
  return contract;
}

function dryRun(signer, contract, message, args, value = 0) {
  return contract.query[message](signer.address, { gasLimit: roomy, value }, ...args);
}

/** What a message answers, as contracts-UI shows it. */
async function ask(signer, contract, message, ...args) {
  return (await dryRun(signer, contract, message, args)).output.toHuman().Ok;
}

/** Sends a message, and gives the contract's events by name. */
async function send(signer, contract, message, args, value = 0) {
  const { gasRequired } = await dryRun(signer, contract, message, args, value);
  const { contractEvents = [] } = await included(contract.tx[message]({ gasLimit: gasRequired, value }, ...args), signer);
  return contractEvents.map(({ event, args }) => ({
    name: event.identifier.split('::').pop(),
    ...Object.fromEntries(event.args.map(({ name }, index) => [name, args[index].toHuman()])),
  }));
}

before(async () => {
  assert.ok(env.INKADE_TEST_URL, 'run this through scripts/test --tools');
  api = await ApiPromise.create({ provider: new WsProvider(env.INKADE_TEST_URL), noInitWarn: true });
  [symbol] = api.registry.chainTokens;
  const keyring = new Keyring({ type: 'sr25519' });
  people = ['Alice', 'Bob', 'Charlie', 'Dave', 'Eve', 'Ferdie'].map((name) => keyring.addFromUri(`//${name}`));
  [alice, bob] = people;
  roomy = api.registry.createType('WeightV2', { refTime: 100_000_000_000, proofSize: 1_000_000 });
  registry = await deploy('rank-registry');
  manager = await deploy('manager', registry.address, 100n * TOKEN, TOKEN);
  await send(alice, registry, 'listManager', [manager.address, 'Active']);
});

after(() => api?.disconnect());

const DUELS = {
  chess: { side: 'White', bad: 'e2e5', moves: 'e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 g8f6 d2d3 e8g8', row: '1 R N B Q . R K .' },
  checkers: { side: 'Black', bad: '11-20', moves: '11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24', row: '  b   b   b   .  1-4' },
};

for (const [name, { side, bad, moves, row }] of Object.entries(DUELS)) {
  test(`a staked game of ${name}`, async () => {
    const game = await deploy(name, manager.address);
    const terms = [side, { baseSeconds: 600, incrementSeconds: 5 }, TOKEN, bob.address, null];
    assert.deepEqual(await ask(alice, game, 'duel::create', ...terms), { Err: { Table: { Manager: 'GameNotListed' } } });
    await send(alice, manager, 'listGame', [game.address, name, true]);

    const [created, joined] = await send(alice, game, 'duel::create', terms, TOKEN);
    assert.deepEqual([created.name, created.id, joined.wallet], ['Created', '1', alice.address]);
    assert.deepEqual((await ask(bob, game, 'game::openGames', null)).games[0].table.invited, [bob.address]);
    await send(bob, game, 'duel::join', [1], TOKEN);
    assert.deepEqual(await ask(bob, game, 'duel::play', 1, bad), { Err: 'NotYourTurn' });
    assert.deepEqual(await ask(alice, game, 'duel::play', 1, bad), { Err: { Move: 'Unreachable' } });
    for (const [ply, move] of moves.split(' ').entries()) {
      const [played] = await send([alice, bob][ply % 2], game, 'duel::play', [1, move]);
      assert.deepEqual([played.name, played.action], ['Played', move]);
    }
    assert.ok((await ask(bob, game, 'duel::board', 1)).Ok.includes(row));

    const [ended, paid] = await send(bob, game, 'duel::resign', [1]);
    assert.deepEqual([ended.end.reason, paid.wallet, paid.amount], ['Resignation', alice.address, `1.9800 ${symbol}`]);
    assert.equal((await ask(bob, game, 'duel::game', 1)).Ok.table.status.Ended.winner, '0');
    await send(bob, game, 'game::report', [1]);
    const { games } = await ask(bob, registry, 'profile', alice.address);
    assert.deepEqual(games.at(-1), { kind: name, played: '1', won: '1', drawn: '0', rating: '1,216' });
  });
}

/** Deploys a game of chance, and lists it. */
async function listed(name, ...args) {
  const game = await deploy(name, manager.address, ...args);
  await send(alice, manager, 'listGame', [game.address, name, false]);
  return game;
}

test('a casual turn of Rhascau', async () => {
  const game = await listed('rhascau');
  await send(alice, game, 'create', [600, [], null]);
  for (const player of people.slice(1, 4)) await send(player, game, 'join', [1, null]);
  const { roll } = (await ask(bob, game, 'game', 1)).Ok;
  assert.deepEqual(await ask(alice, game, 'play', 1, null, ['Pass']), { Err: { Move: 'MustPlay' } });
  const [played] = await send(alice, game, 'play', [1, null, [{ Move: { vehicle: 1, skill: { Dash: 1 } } }]]);
  assert.deepEqual([played.name, played.steps[0].roll], ['Played', roll]);
  assert.equal((await ask(bob, game, 'board', 1)).Ok[1], `0: 0 ${2 + Number(roll)} - -`);
});

test('a casual game of solitaire', async () => {
  const game = await listed('solitaire');
  assert.deepEqual(await ask(alice, game, 'create', 'Easy', false), { Err: 'NoDealer' });
  await send(alice, game, 'create', ['Easy', true]);
  assert.deepEqual(await ask(alice, game, 'play', 1, [{ DeckToPile: { to: 0 } }]), { Err: { Move: 'EmptySource' } });
  const [played] = await send(alice, game, 'play', [1, ['Open']]);
  assert.deepEqual((await ask(bob, game, 'game', 1)).Ok.klondike.stacks[11], { hidden: '19', cards: played.turned, due: false });
});

test('a casual battle, and the crates', async () => {
  const crates = await deploy('lootcrate');
  const game = await listed('gangwars', crates.address);
  assert.deepEqual(await ask(alice, crates, 'crates::mint', alice.address, ['Health']), { Err: 'GameNotListed' });
  assert.equal((await send(alice, crates, 'listGame', [game.address, 'Active']))[0].listing, 'Active');
  const terms = { casual: true, format: 'Classic', registrationSeconds: 600, revealSeconds: 60, maxRounds: 5 };
  await send(bob, game, 'create', [terms]);
  for (const [number, player] of people.entries()) await send(player, game, 'join', [1, { Roster: number }, 0]);
  assert.deepEqual(await ask(bob, game, 'finish', 1), { Err: 'WrongPhase' });
  await send(bob, game, 'start', [1]);
  const rounds = await send(bob, game, 'simulate', [1, 50]);
  assert.deepEqual(rounds.map(({ round }) => round.mode), Array(5).fill('OneOnOne'));
  assert.equal((await send(bob, game, 'finish', [1]))[0].name, 'Ended');
});

test('a tournament is announced, entered and left', async () => {
  const [game, events] = [await deploy('chess', manager.address), await listed('tournament')];
  await send(alice, manager, 'listGame', [game.address, 'blitz', true]);
  const clock = { baseSeconds: 300, incrementSeconds: 2 };
  const terms = { title: 'Club night', game: game.address, system: { Swiss: { rounds: 3 } }, clock, referee: null };
  const rest = { startsAt: Date.now() + 86_400_000, windowSeconds: 600, entry: TOKEN, prizes: [7000, 3000] };
  assert.deepEqual(await ask(bob, events, 'create', { ...terms, ...rest, prizes: [1] }, []), { Err: 'BadPrizes' });
  assert.equal((await send(bob, events, 'create', [{ ...terms, ...rest }, []]))[0].terms.title, 'Club night');
  await send(bob, events, 'join', [1], TOKEN);
  assert.equal((await ask(bob, events, 'event', 1)).Ok.entrants[0].rating, '1,200');
  assert.equal((await send(bob, events, 'leave', [1])).at(-1).name, 'Paid');
});

test('the badge and the directory', async () => {
  const [minted] = await send(alice, registry, 'mintBadge', []);
  assert.deepEqual([minted.name, minted.to], ['Transfer', alice.address]);
  assert.equal(await ask(bob, registry, 'psp34Metadata::getAttribute', { U64: 1 }, 'rank'), 'SER');
  assert.deepEqual(await ask(alice, registry, 'psp34::transfer', bob.address, { U64: 1 }, ''), { Err: { Custom: 'Soulbound' } });
  assert.deepEqual(await ask(bob, manager, 'closeChannel'), { Err: 'NoChannel' });
  assert.equal((await ask(bob, manager, 'games', null)).games.at(-1).kind, 'chess');
});

test('every bundle was deployed', () => {
  const bundles = readdirSync(BUNDLES).filter((name) => name.endsWith('.contract'));
  assert.deepEqual([...new Set(deployed)].toSorted(), bundles.toSorted());
});
