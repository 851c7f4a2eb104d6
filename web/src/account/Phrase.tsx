// A wallet that is made in this browser, and that its phrase opens again here or in any Substrate wallet.

import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { generateMnemonic, mnemonicToEntropy, validateMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import { useState } from 'react';
import type { Address } from '../../generated/core';
import { Button, Field, Form, TextArea } from '../ui/controls';
import { keepKey, keyFrom } from './keys';

interface Props {
  done(address: Address): unknown;
}

/** Substrate stretches a phrase's entropy, where BIP 39 has its words. */
function seedFrom(phrase: string): string {
  return bytesToHex(pbkdf2(sha512, mnemonicToEntropy(phrase, wordlist), 'mnemonic', { c: 2_048, dkLen: 32 }));
}

const keep = (phrase: string) => keepKey('sr25519', seedFrom(phrase), { hasPhrase: true });

/** Reads a phrase, with or without numbers and commas between its words. */
function readPhrase(text: string): string {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  if (text.includes('/')) throw new Error('A phrase with a path, such as //name, opens only in an extension.');
  const odd = words.findIndex((word) => !wordlist.includes(word));
  if (odd >= 0) throw new Error(`Word ${odd + 1} is not one that a phrase can have. Check its spelling.`);
  if (words.length < 12 || words.length > 24 || words.length % 3 > 0)
    throw new Error(`A phrase has 12, 15, 18, 21 or 24 words, and this has ${words.length}.`);
  if (!validateMnemonic(words.join(' '), wordlist))
    throw new Error('These words are not a phrase. One is wrong, or out of its place.');
  return words.join(' ');
}

export function NewPhrase({ done }: Props) {
  const [words] = useState(() => generateMnemonic(wordlist).split(' '));
  const [asked] = useState(() => [0, 4, 8].map((first) => first + Math.floor(4 * Math.random())));
  const [isWritten, setWritten] = useState(false);
  const check = (field: (name: string) => string) => {
    const wrong = asked.find((place) => field(String(place)).toLowerCase() !== words[place]);
    if (wrong !== undefined) throw new Error(`That is not word ${wrong + 1}. Look at the words again.`);
    return done(keep(words.join(' ')));
  };
  if (isWritten) {
    return (
      <>
        <Form submit="Make the wallet" isPrimary onSend={check}>
          <p>To be sure that you have them, type three of the words.</p>
          <div className="row">
            {asked.map((place) => (
              <Field key={place} label={`Word ${place + 1}`} name={String(place)} autoCapitalize="none" />
            ))}
          </div>
        </Form>
        <Button onPress={() => setWritten(false)}>Show the words again</Button>
      </>
    );
  }
  return (
    <>
      <p>
        Write these words down in order, and keep them to yourself. They <em>are</em> the wallet: they open it anywhere,
        they are shown only now, and nobody can give them back.
      </p>
      <ol className="phrase" aria-label="Phrase">
        {words.map((word, place) => (
          <li key={place}>{word}</li>
        ))}
      </ol>
      <Button className="primary" onPress={() => setWritten(true)}>
        I have written them down
      </Button>
    </>
  );
}

/** With `only`, no other wallet will do. */
export function OldPhrase({ done, only }: Props & { only?: Address }) {
  const open = (phrase: string) => {
    if (only && keyFrom('sr25519', seedFrom(phrase)).address !== only)
      throw new Error("That is another wallet's phrase.");
    return done(keep(phrase));
  };
  return (
    <Form submit="Open the wallet" isPrimary onSend={(field) => open(readPhrase(field('phrase')))}>
      <TextArea label="Its phrase" name="phrase" maxLength={1_000} />
      <small>
        Its key then stays in this browser, and signs with no prompt. Use only a wallet that you keep for play, and
        never give a site the phrase of your savings.
      </small>
    </Form>
  );
}
