// Taking an account of play money to another device.

import type { Address } from '../../generated/core';
import { linkWithInvitation } from '../chain/site';
import { Copyable } from '../ui/Copyable';
import { inquire } from '../ui/dialogs';
import { QrCode } from '../ui/QrCode';
import { backupOf, pathFor } from './backup';
import { readFunds } from './wallet';

export async function showMovingLink(address: Address): Promise<void> {
  const link = linkWithInvitation(pathFor(backupOf(address, (await readFunds(address)).channel).text));
  void inquire('Play on another device', () => (
    <>
      <p>Scan this there, or open the link. Whoever has either can play and spend as you, so show it to nobody.</p>
      <QrCode text={link} label="The link as a QR code" />
      <Copyable label="The link" text={link} />
    </>
  ));
}
