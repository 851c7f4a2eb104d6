// What one version of a chain's runtime calls things: its calls, storage, events and constants.

import { type JsonRpcProvider, LegacyClient, QueryableStorage, SignedExtension } from 'dedot';
import { $Metadata, type BlockHash, PortableRegistry } from 'dedot/codecs';
import { type HexString, numberToHex } from 'dedot/utils';
import { CheckMortality } from './mortality';

export interface Version {
  specVersion: number;
  transactionVersion: number;
}

/** dedot's own would ask the node for a nonce of 0. */
class CheckNonce extends SignedExtension<number> {
  override async init(): Promise<void> {
    this.data = this.payloadOptions?.nonce ?? 0;
  }

  override toPayload() {
    return { nonce: numberToHex(this.data) };
  }
}

/** A client of dedot's that never connects. One that does asks for every block that a sleeping page has missed. */
export class Runtime extends LegacyClient {
  constructor(metadata: HexString, version: Version, genesis: BlockHash) {
    super({ provider: {} as JsonRpcProvider, signedExtensions: { CheckMortality, CheckNonce } });
    this._metadata = $Metadata.tryDecode(metadata);
    this._registry = new PortableRegistry(this._metadata.latest);
    this._genesisHash = genesis;
    this._runtimeVersion = version as never;
  }

  entry(pallet: string, name: string): QueryableStorage {
    return new QueryableStorage(this.registry, pallet, name);
  }
}
