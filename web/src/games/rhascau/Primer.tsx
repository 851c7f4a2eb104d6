import { startingRace } from '../../../generated/core';
import { Die } from '../../art/Die';
import { capital, Facts } from '../../ui/words';
import { Track } from './Track';
import { POWERS } from './Turn';

export function Primer() {
  return (
    <>
      <figure>
        <div inert>
          <Track race={startingRace()}>
            <Die roll={6} />
          </Track>
        </div>
        <figcaption>Each player starts in a corner, with two vehicles out and two in the base.</figcaption>
      </figure>
      <figure>
        <Facts rows={Object.entries(POWERS).map(([power, words]) => [capital(power), words])} />
        <figcaption>The four skills. Each needs some turns before it is ready again.</figcaption>
      </figure>
    </>
  );
}
