// Writes e2e/keys: development accounts, as the library under polkadot.js, Talisman and SubWallet exports them.

import { writeFileSync } from 'node:fs';
import { URL } from 'node:url';
import { TextEncoder } from 'node:util';
import { Keyring } from '@polkadot/api';
import { cryptoWaitReady, jsonEncrypt } from '@polkadot/util-crypto';

const PASSWORD = 'correct hörse ';

await cryptoWaitReady();

function account(name, type, password) {
  return new Keyring({ ss58Format: 0 }).addFromUri(`//${name}`, { name }, type).toJson(password);
}

const accounts = [
  account('Bob', 'sr25519', PASSWORD),
  account('Dave', 'sr25519', 'another'),
  account('Bob', 'ecdsa', PASSWORD),
];
const batch = jsonEncrypt(new TextEncoder().encode(JSON.stringify(accounts)), ['batch-pkcs8'], PASSWORD);

const files = {
  sr25519: accounts[0],
  ecdsa: accounts[2],
  ed25519: account('Bob', 'ed25519', PASSWORD),
  open: account('Bob', 'sr25519'),
  batch: { ...batch, accounts: accounts.map(({ address, meta }) => ({ address, meta })) },
};
for (const [name, json] of Object.entries(files)) {
  writeFileSync(new URL(`../keys/${name}.json`, import.meta.url), JSON.stringify(json));
}
