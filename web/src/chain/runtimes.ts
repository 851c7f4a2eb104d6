// The runtimes that the chain has had, each read once.

import type { BlockHash } from 'dedot/codecs';
import type { HexString } from 'dedot/utils';
import { ask } from './connection';
import { Runtime, type Version } from './runtime';
import { site } from './site';

const known = new Map<number, Promise<Runtime>>();

/** The runtime of a version, which a block's state has. */
export function runtimeOf(version: Version, block?: BlockHash, metadata?: HexString): Promise<Runtime> {
  const read = async () =>
    new Runtime(metadata ?? (await ask('state_getMetadata', block)), version, `0x${site.genesis.slice(2)}`);
  const runtime = known.get(version.specVersion) ?? read();
  known.set(version.specVersion, runtime);
  runtime.catch(() => known.delete(version.specVersion));
  return runtime;
}

export const knownRuntime = (specVersion: number): Promise<Runtime> | undefined => known.get(specVersion);

/** That of the block at which the page was opened. The places of the storage that is read do not change. */
export const firstRuntime: Promise<Runtime> = Promise.all([
  ask<Version>('state_getRuntimeVersion'),
  ask<HexString>('state_getMetadata'),
]).then(([version, metadata]) => runtimeOf(version, undefined, metadata));
