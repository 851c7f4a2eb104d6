// Format 2 lent fees to bots whose keys are in the browser. What they have left goes back to the wallet.

import { sweep } from './channel';
import { shelf } from './storage';
import { wallet } from './wallet';

export async function recallLoans(): Promise<void> {
  const [borrowers, address] = [shelf<string>('bot'), wallet.read()?.address];
  for (const bot of address ? Object.keys(borrowers.read()) : []) {
    await sweep([bot], address ?? '');
    borrowers.remove(bot);
  }
}
