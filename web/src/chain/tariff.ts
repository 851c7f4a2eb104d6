// What the chain asks for storage and for a move. An upgrade can change both, and a busy chain its fees.

import { moveWeight, type Tariff } from '../../generated/core';
import { ask, client } from './connection';
import { site } from './site';

const HOLDS_MS = 60_000;

let quote: { tariff: Promise<Tariff>; specVersion: number; at: number } | undefined;

async function read(): Promise<Tariff> {
  const [refTime = 0n, proofSize = 0n] = moveWeight();
  const move = () => client.tx.contracts.call(site.manager, 0n, { refTime, proofSize }, 0n, new Uint8Array(16));
  const { partialFee } = await ask(() => move().paymentInfo(site.manager, { nonce: 0 }));
  const { contracts, balances } = client.consts;
  return {
    perItem: contracts.depositPerItem,
    perByte: contracts.depositPerByte,
    existential: balances.existentialDeposit,
    perMove: partialFee,
  };
}

export function tariff(): Promise<Tariff> {
  const { specVersion } = client.runtimeVersion;
  if (quote?.specVersion !== specVersion || performance.now() - quote.at > HOLDS_MS) {
    quote = { tariff: read(), specVersion, at: performance.now() };
    quote.tariff.catch(() => {
      quote = undefined;
    });
  }
  return quote.tariff;
}
