// Taking a backup in, and saying what it gave.

import type { Address } from '../../generated/core';
import { readGamesUnderWay, refresh } from '../chain/queries';
import { short } from '../people/names';
import { FilePicker, Form, TextArea } from '../ui/controls';
import { confirm } from '../ui/dialogs';
import { tell } from '../ui/toasts';
import { type Backup, keepBackup, MAX_BYTES, NO_BACKUP, readBackup } from './backup';
import { keyOf } from './keys';
import { readFunds, wallet } from './wallet';

const LEAVING =
  'This wallet has a game that is not over. Its clock runs on, and you can move only once you are back with this wallet.';

/** Whether the player may turn to another wallet: if a game is under way, they are asked. */
export async function mayLeave(): Promise<boolean> {
  const address = wallet.read()?.address;
  const isPlaying = address && (await readGamesUnderWay(address)).length > 0;
  return !isPlaying || confirm('Leave your games?', <p>{LEAVING}</p>, 'Leave them');
}

async function giftOf({ owner, burner, guest }: Backup): Promise<string> {
  const { channel } = await readFunds(owner);
  const isCurrent = channel?.burner === burner;
  const gifts = [guest && !keyOf(owner) && 'its own key', isCurrent && !keyOf(burner) && 'the key of its channel'];
  const given = gifts.filter(Boolean).join(' and ');
  if (given) return `The wallet ${short(owner)} is restored, with ${given}.`;
  if (isCurrent || guest) return 'This browser already had all that is in that backup.';
  const rest = channel ? 'It has no key for the channel that is open now.' : 'This wallet has no channel now.';
  return `That backup is of an earlier channel, so it gives only the games that were begun with that. ${rest}`;
}

/** Gives the backup's wallet, unless the player stays with their own. */
export async function restore(text: string): Promise<Address | undefined> {
  const backup = readBackup(text);
  if (wallet.read()?.address !== backup.owner && !(await mayLeave())) return undefined;
  const gift = await giftOf(backup);
  keepBackup(backup);
  tell(gift);
  void refresh('wallet', backup.owner);
  return backup.owner;
}

export function Restore({ done }: { done?(address: Address): void }) {
  const take = async (text: string) => {
    const address = await restore(text);
    if (address) done?.(address);
  };
  const pick = async (file: File) => {
    if (file.size > MAX_BYTES) throw new Error(NO_BACKUP);
    await take(await file.text());
  };
  return (
    <>
      <FilePicker label="Restore a backup" onPick={pick} />
      <details>
        <summary>Or paste a backup</summary>
        <Form submit="Restore it" onSend={(field, form) => take(field('backup')).then(() => form.reset())}>
          <TextArea label="Its text" name="backup" maxLength={MAX_BYTES} />
        </Form>
      </details>
    </>
  );
}
