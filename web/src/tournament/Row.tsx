// A tournament in a list.

import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import type { Address } from '../../generated/core';
import { Cup } from '../art/Cup';
import { Amount, Countdown, capital, dateOf } from '../ui/words';
import { placeWords, sheetQuery, termsWords } from './sheets';
import { pathOfTournament } from './ties';

/** With a `wallet`, it tells how that has done. */
export default function Row({ id, wallet }: { id: number; wallet?: Address }) {
  const { data: sheet } = useQuery(sheetQuery(id));
  const own = sheet?.standings.find((it) => it.wallet === wallet);
  if (!sheet || (wallet && !own)) return null;
  const place = sheet.stage === 'ended' && !sheet.calledOff ? own?.place : undefined;
  const money = place ? (own?.prize ?? 0n) : sheet.pot;
  const ending = place
    ? `${capital(placeWords(sheet, place))} of ${sheet.standings.length}`
    : sheet.calledOff
      ? 'Called off'
      : 'Over';
  return (
    <li>
      <Link href={pathOfTournament(id)} className="entry">
        <Cup place={place} className={`sign ${sheet.game}`} />
        <span className="breaking">
          <b>
            <bdi>{sheet.title}</bdi>
          </b>
          <small>
            {termsWords(sheet)} · {sheet.endedAt ? dateOf(sheet.endedAt) : `${sheet.standings.length} entered`}
            {money > 0n && ' · '}
            {money > 0n && <Amount of={money} />}
          </small>
        </span>
        <span className={place && place <= 3 ? 'tag gold' : sheet.stage === 'playing' ? 'tag hot' : 'tag'}>
          {sheet.stage === 'open' && (
            <>
              In <Countdown to={sheet.startsAt} />
            </>
          )}
          {sheet.stage === 'playing' && `Round ${sheet.rounds.length}`}
          {sheet.stage === 'ended' && ending}
        </span>
      </Link>
    </li>
  );
}
