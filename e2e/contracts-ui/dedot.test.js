// Does what a web app does with dedot: reads, follows, dry-runs and signs.

import assert from 'node:assert/strict';
import { env } from 'node:process';
import { after, before, test } from 'node:test';
import { Keyring } from '@polkadot/api';
import { cryptoWaitReady } from '@polkadot/util-crypto';
import { LegacyClient, WsProvider } from 'dedot';

let client, alice, dave;

before(async () => {
  assert.ok(env.INKADE_TEST_URL, 'run this through scripts/test --tools');
  await cryptoWaitReady();
  [alice, dave] = ['//Alice', '//Dave'].map((uri) => new Keyring({ type: 'sr25519' }).addFromUri(uri));
  client = await LegacyClient.new(new WsProvider(env.INKADE_TEST_URL));
});

after(() => client.disconnect());

test('a transfer is signed, priced, finalized and seen by a subscription', async () => {
  const before = (await client.query.system.account(dave.address)).data.free;
  let report;
  const arrived = new Promise((resolve) => (report = resolve));
  const stop = await client.query.system.account(dave.address, ({ data }) => data.free === before || report(data.free));

  const transfer = client.tx.balances.transferKeepAlive(dave.address, 1234n);
  assert.ok((await transfer.paymentInfo(alice)).partialFee > 0n);
  const { dispatchError, events } = await transfer.signAndSend(alice).untilFinalized();
  assert.equal(dispatchError, undefined);
  assert.ok(events.some(({ event }) => event.palletEvent.name === 'Transfer'));
  assert.equal(await arrived, before + 1234n);
  await stop();
});

test('a dry run is answered with the error of the pallet', async () => {
  const { result } = await client.call.contractsApi.call(alice.address, dave.address, 0n, undefined, undefined, '0x00');
  assert.equal(client.registry.findErrorMeta(result.err).name, 'ContractNotFound');
});
