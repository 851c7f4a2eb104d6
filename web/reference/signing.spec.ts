// What the app signs for real chains, as `@polkadot/api` reads it with their metadata.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { expandMetadata, Metadata, TypeRegistry } from '@polkadot/types';
import { encodeAddress, u8aToHex } from 'dedot/utils';
import { forDedot, pairFrom } from '../src/account/schemes';
import type { Span } from '../src/chain/mortality';
import { Runtime } from '../src/chain/runtime';

const GENESIS = '07'.repeat(32);
const ANCHOR = '09'.repeat(32);

function runtimeFrom(bytes: Uint8Array): Runtime {
  const registry = new TypeRegistry();
  const metadata = new Metadata(registry, bytes);
  registry.setMetadata(metadata, undefined, undefined, true);
  const version = expandMetadata(registry, metadata).consts.system?.version?.toJSON();
  return new Runtime(u8aToHex(bytes), version as never, `0x${GENESIS}`);
}

for (const chain of ['aleph-zero', 'pendulum', 'bittensor']) {
  test(`${chain} decodes and verifies what the app signs`, async () => {
    const file = join(process.env.INKADE_REFERENCE_DATA ?? '', 'chains', `${chain}.scale`);
    const client = runtimeFrom(new Uint8Array(readFileSync(file)));
    const span: Span = { number: 1_234_567, hash: `0x${ANCHOR}`, period: 64 };
    const options = { nonce: 70, span };
    const [signed, expected]: [string[], unknown[]] = [[], []];
    for (const scheme of ['sr25519', 'ecdsa'] as const) {
      const pair = pairFrom(scheme, '05'.repeat(32));
      // A long one is signed by its hash.
      for (const length of [8, 400]) {
        const data = new Uint8Array(length).fill(1);
        const call = client.tx.contracts.call(`0x${ANCHOR}`, 5n, { refTime: 10n, proofSize: 20n }, 30n, data);
        await call.sign(forDedot(pair), options);
        const digits = call.toHex().slice(2);
        signed.push(digits, digits.replace(/01$/, '00'));
        for (const isValid of [true, false])
          expected.push([encodeAddress(pair.account), 'call', 70, span.number, 64, '30', isValid]);
      }
    }
    const verifier = ['../e2e/contracts-ui/verify.js', file, GENESIS, ANCHOR, String(span.number), ...signed];
    expect(JSON.parse(execFileSync('node', verifier, { encoding: 'utf8' }))).toEqual(expected);
  });
}
