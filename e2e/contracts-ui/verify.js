// Reads signed transactions with a chain's metadata, and prints what @polkadot/api makes of each.
// Arguments: the metadata's file, the hashes of the first block and of the anchor, the anchor's number,
// and the transactions in hex.

import { readFileSync } from 'node:fs';
import { argv, stdout } from 'node:process';
import { expandMetadata, Metadata, TypeRegistry } from '@polkadot/types';
import { blake2AsU8a, cryptoWaitReady, encodeAddress, signatureVerify } from '@polkadot/util-crypto';

const [file, genesis, anchor, number, ...transactions] = argv.slice(2);

await cryptoWaitReady();
const registry = new TypeRegistry();
const metadata = new Metadata(registry, new Uint8Array(readFileSync(file)));
registry.setMetadata(metadata, undefined, undefined, true);
const { specVersion, transactionVersion } = expandMetadata(registry, metadata).consts.system.version;

function read(digits) {
  const extrinsic = registry.createType('Extrinsic', `0x${digits}`);
  const { method, era, nonce, tip, signer, mode } = extrinsic;
  const fields = { method: method.toHex(), era, nonce, tip, mode, specVersion, transactionVersion };
  const payload = registry.createType(
    'ExtrinsicPayload',
    { ...fields, genesisHash: `0x${genesis}`, blockHash: `0x${anchor}` },
    { version: 4 },
  );
  const whole = payload.toU8a({ method: true });
  const message = whole.length > 256 ? blake2AsU8a(whole) : whole;
  const address = encodeAddress(signer.value, 42);
  const { isValid } = signatureVerify(message, extrinsic.inner.signature.multiSignature.toU8a(), address);
  const limit = method.args[method.meta.args.findIndex(({ name }) => name.eq('storageDepositLimit'))];
  const span = [era.asMortalEra.birth(Number(number) + 5), era.asMortalEra.period.toNumber()];
  return [address, method.method, nonce.toNumber(), ...span, limit.toString(), isValid];
}

stdout.write(JSON.stringify(transactions.map(read)));
