// From a call to a signed transaction.
import type { RuntimeCall, Signed, Unsigned } from '../../generated/core';
import type { Span } from '../chain/mortality';
import type { Runtime } from '../chain/runtime';
import { currentRuntime } from '../chain/tariff';
import { signerOf } from './extension';
import { keyOf } from './keys';
import { forDedot } from './schemes';
import { wallet } from './wallet';

function build(call: RuntimeCall, runtime: Runtime) {
  const { balances, contracts, system } = runtime.tx;
  switch (call.type) {
    case 'contract': {
      const { contract, value, refTime, proofSize, depositLimit, data } = call;
      return contracts.call(contract, value, { refTime, proofSize }, depositLimit, `0x${data}`);
    }
    case 'transfer':
      return balances.transferKeepAlive(call.to, call.amount);
    case 'sweep':
      return balances.transferAll(call.to, false);
    case 'nothing':
      return system.remark('0x');
  }
}

export async function sign({ call, signer, prompt, nonce, anchor, lifetime }: Unsigned): Promise<Signed> {
  const runtime = await currentRuntime();
  const [transaction, key, extension] = [build(call, runtime), keyOf(signer), wallet.read()?.extension];
  const span: Span = { number: anchor.number, hash: `0x${anchor.hash}`, period: lifetime };
  const options = { nonce, span };
  const { specVersion } = runtime.runtimeVersion;
  if (key) await transaction.sign(forDedot(key), options);
  else if (extension && prompt)
    await transaction.sign(signer, { ...options, signer: await signerOf(extension, prompt) });
  else throw new Error('The key for this is no longer in this browser.');
  return { extrinsic: transaction.toHex().slice(2), specVersion };
}
