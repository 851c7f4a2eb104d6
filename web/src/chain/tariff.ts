// What the chain asks for storage and for a move. An upgrade can change both, and a busy chain its fees.

import { $ } from 'dedot';
import { concatU8a, type HexString, hexToU8a, u8aToHex } from 'dedot/utils';
import { moveWeight, type Tariff } from '../../generated/core';
import { forDedot, pairFrom } from '../account/schemes';
import { ask } from './connection';
import { head } from './head';
import type { Runtime, Version } from './runtime';
import { firstRuntime, runtimeOf } from './runtimes';
import { site } from './site';
import { readState } from './state';

const HOLDS_MS = 60_000;

/** A weight, a class and a fee. */
const $Info = $.Tuple($.compactU64, $.compactU64, $.u8, $.u128);

let quote: { tariff: Promise<Tariff>; runtime: Runtime; at: number } | undefined;

async function read(runtime: Runtime): Promise<Tariff> {
  const [refTime = 0n, proofSize = 0n] = moveWeight();
  const move = runtime.tx.contracts.call(site.manager, 0n, { refTime, proofSize }, 0n, new Uint8Array(16));
  const bytes = (await move.sign(forDedot(pairFrom('ecdsa', '01'.repeat(32))), { nonce: 0 })).toU8a();
  const input = u8aToHex(concatU8a(bytes, $.u32.encode(bytes.length)));
  const [, , , perMove] = $Info.decode(
    hexToU8a(await ask<HexString>('state_call', 'TransactionPaymentApi_query_info', input)),
  );
  const { contracts, balances } = runtime.consts;
  return {
    perItem: contracts.depositPerItem,
    perByte: contracts.depositPerByte,
    existential: balances.existentialDeposit,
    perMove,
  };
}

/** The runtime that will run the next block. */
export async function currentRuntime(): Promise<Runtime> {
  const { hash } = head.get();
  const [version] = await Promise.all([readState<Version>(undefined, 'state_getRuntimeVersion'), firstRuntime]);
  return runtimeOf(version, hash);
}

export async function tariff(): Promise<Tariff> {
  // The first is of the runtime that the page has just read.
  const runtime = await (quote ? currentRuntime() : firstRuntime);
  const last = quote?.runtime === runtime ? quote : undefined;
  if (last && performance.now() - last.at < HOLDS_MS) return last.tariff;
  const fresh = read(runtime);
  quote = { tariff: fresh, runtime, at: performance.now() };
  fresh.catch(() => {
    quote = last;
  });
  // Fees change slowly, so no move waits for the new ones.
  return last?.tariff ?? fresh;
}
