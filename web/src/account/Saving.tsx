// Getting a backup out of this browser. Only the player can tell that it has arrived anywhere.

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import type { Address } from '../../generated/core';
import { fundsQuery } from '../chain/queries';
import { copyFrom, download } from '../lib/bytes';
import { useStore } from '../lib/store';
import { Button, TextArea } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { backupOf, lacksBackup } from './backup';
import { burners, markBurner } from './keys';
import { readFunds } from './wallet';

/** Asks the browser to keep this site's data, and warns if it will not. */
export function Impermanence({ children }: { children?: ReactNode }) {
  const queryFn = async () => (await navigator.storage?.persist()) ?? false;
  if (useQuery({ queryKey: ['persistence'], queryFn }).data !== false) return null;
  return (
    <p className="note wrong">
      This browser has not agreed to keep this site's data. It may clear it unasked, as Safari does after seven days
      without a visit. {children}
    </p>
  );
}

function Saving({ name, text, done }: { name: string; text: string; done(): void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [advice, setAdvice] = useState<string>();
  const save = () => {
    download(name, text);
    setAdvice('Look for the file among your downloads. Some browsers save none: then copy the text.');
  };
  return (
    <>
      <p>
        Your key is in this browser alone. With a backup you can go on anywhere, even after its data is cleared. Whoever
        has it can play and spend as you, so keep it to yourself.
      </p>
      <Impermanence />
      <TextArea
        ref={field}
        label="The backup"
        readOnly
        value={text}
        onCopy={() => setAdvice('It is copied. Paste it somewhere safe, such as a password manager.')}
      />
      <div className="row">
        <Button onPress={save}>Download</Button>
        <Button onPress={() => copyFrom(field.current)}>Copy</Button>
      </div>
      {advice && <p role="status">{advice}</p>}
      <Button className="primary" disabled={!advice} onPress={done}>
        I have checked that it is saved
      </Button>
    </>
  );
}

/** Tells whether the player has confirmed it. */
export async function saveBackup(address: Address, title = 'Save a backup'): Promise<boolean> {
  const { burner, ...file } = backupOf(address, (await readFunds(address)).channel);
  const isSafe = await inquire<true>(title, (answer) => <Saving {...file} done={() => answer(true)} />);
  if (isSafe) markBurner(burner, { isConfirmed: true });
  return isSafe === true;
}

/** Offers the backup, until it has been confirmed. */
export function BackupOffer({ address }: { address: Address }) {
  const { data: funds } = useQuery(fundsQuery(address));
  useStore(burners);
  if (!funds || !lacksBackup(address, funds.channel)) return null;
  return (
    <div className="tip">
      <p>Your key is in this browser alone, and your games and rank hang on it.</p>
      <Button className="small" onPress={() => saveBackup(address)}>
        Save a backup
      </Button>
    </div>
  );
}
