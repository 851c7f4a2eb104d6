import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';

/** So many bytes that nobody can guess, in hex. */
export function randomHex(length: number): string {
  return bytesToHex(randomBytes(length));
}

/** Copies a field's text. Unlike the clipboard's own interface, this works over plain HTTP too. */
export function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): void {
  field?.select();
  if (!document.execCommand('copy')) throw new Error('This browser does not let a page copy. Copy the text by hand.');
}

/** Hands the user a file. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
