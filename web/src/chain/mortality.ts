// The span of blocks in which a transaction is valid. dedot's own would hang it on one that a fork can take.

import { SignedExtension } from 'dedot';
import type { BlockHash, EraLike } from 'dedot/codecs';
import { numberToHex, u8aToHex } from 'dedot/utils';

export interface Span {
  /** The block after which it is valid. */
  number: number;
  hash: BlockHash;
  period: number;
}

export class CheckMortality extends SignedExtension<EraLike, BlockHash> {
  /** Asking for a fee signs with none. */
  private get span(): Span {
    return (this.payloadOptions as { span?: Span }).span ?? { number: 0, hash: this.client.genesisHash, period: 4 };
  }

  override async init(): Promise<void> {
    this.data = { period: BigInt(this.span.period), current: BigInt(this.span.number) };
    this.additionalSigned = this.span.hash;
  }

  override toPayload() {
    const { number, hash } = this.span;
    return { era: u8aToHex(this.$Data.tryEncode(this.data)), blockHash: hash, blockNumber: numberToHex(number) };
  }
}
