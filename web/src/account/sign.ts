// From a call to a signed transaction.

import { type Address, anchor, type ContractCall, lifetime } from '../../generated/core';
import { hashOf } from '../chain/blocks';
import { ask, client } from '../chain/connection';
import { head } from '../chain/head';
import type { Span } from '../chain/mortality';
import { settled } from '../chain/settled';
import { signerOf } from './extension';
import type { Signed } from './fate';
import { keyOf } from './keys';
import { forDedot } from './schemes';
import { wallet } from './wallet';

export type Unsigned = ReturnType<typeof client.tx.system.remark>;

/** A person takes longer to sign than a key does. */
const SLOWER = 4;

export function contractCall({ contract, value, refTime, proofSize, depositLimit, data }: ContractCall): Unsigned {
  return client.tx.contracts.call(contract, value, { refTime, proofSize }, depositLimit, `0x${data}`) as never;
}

export async function sign(call: Unsigned, signer: Address): Promise<Signed> {
  const key = keyOf(signer);
  const { address, extension } = wallet.read() ?? {};
  const nonce = await ask(() => client.rpc.system_accountNextIndex(signer));
  const period = key ? lifetime() : SLOWER * lifetime();
  const number = anchor(head.get().number, settled.get().number);
  const span: Span = {
    ...(number === settled.get().number ? settled.get() : { number, hash: await hashOf(number) }),
    period,
  };
  const options = { nonce, span };
  const { specVersion } = client.runtimeVersion;
  if (key) await ask(() => call.sign(forDedot(key), options));
  else if (extension && address === signer) await call.sign(signer, { ...options, signer: await signerOf(extension) });
  else throw new Error('This needs your wallet itself. Connect it on the Wallet page.');
  return { extrinsic: call.toHex(), signer, nonce, blocks: [number + 1, number + period], specVersion };
}
