import type { Profile } from '../../generated/core';
import { perform } from '../account/send';
import { Button } from '../ui/controls';

/** The badge that a wallet has, or the one that it could have. */
export function Badge({ profile: { badge, rung }, isMine }: { profile: Profile; isMine: boolean }) {
  const rank = badge ?? rung.rank;
  const action = badge ? 'upgradeBadge' : 'mintBadge';
  return (
    <figure className={badge ? 'badge' : 'badge unminted'}>
      <img
        src={`badges/${rank.toLowerCase()}.png`}
        alt={`The badge of ${rank}${badge ? '' : ', not minted'}`}
        width="128"
        height="128"
      />
      {isMine && badge !== rung.rank && (
        <Button className="small" onPress={() => perform(action, 'Your badge')}>
          {badge ? `Upgrade to ${rung.rank}` : 'Mint the badge'}
        </Button>
      )}
    </figure>
  );
}
