import { useQuery } from '@tanstack/react-query';
import type { Address } from '../../generated/core';
import { fundsQuery } from '../chain/queries';
import { useStore } from '../lib/store';
import { Button } from '../ui/controls';
import { saveBackup } from './backup';
import { burners } from './keys';

/** Offers the backup, until it has been saved. */
export function BackupOffer({ address }: { address: Address }) {
  const burner = useQuery(fundsQuery(address)).data?.channel?.burner;
  const kept = useStore(burners)[burner ?? ''];
  if (!burner || !kept || kept.isBackedUp) return null;
  return (
    <div className="tip">
      <p>Your key is in this browser alone. With a backup you can go on anywhere, even after its data is cleared.</p>
      <Button className="small" onPress={() => saveBackup(burner)}>
        Save a backup
      </Button>
    </div>
  );
}
