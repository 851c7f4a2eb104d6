import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';

/** So many bytes that nobody can guess, in hex. */
export function randomHex(length: number): string {
  return bytesToHex(randomBytes(length));
}

/** Hands the user a file. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
