// One tournament: its terms, its standings and its boards.

import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import type { Address } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { pathOf } from '../chain/suite';
import { useHasPassed } from '../chain/time';
import { clockWords } from '../games/catalog';
import { download } from '../lib/bytes';
import { Lost } from '../pages/Lost';
import { listed, readPeople, useNames } from '../people/names';
import { useTitle } from '../shell/alerts';
import { Copyable } from '../ui/Copyable';
import { Button } from '../ui/controls';
import { Loading } from '../ui/Loaded';
import { Amount, Countdown, classes, counted, Facts, tokens } from '../ui/words';
import { Boards } from './Boards';
import { Entry, prizeWords } from './Entry';
import { Podium, Standings } from './Standings';
import { boardOf, gameOf, office, placeWords, type Sheet, sheetQuery, termsWords } from './sheets';
import './tournament.css';

interface Props {
  sheet: Sheet;
  wallet?: Address;
}

/** How it stands for the reader, once it has begun. */
function situation({ sheet, wallet }: Props): string {
  const [own, board] = [sheet.standings.find((it) => it.wallet === wallet), boardOf(sheet, wallet)];
  if (sheet.calledOff) return `${sheet.calledOff}${sheet.pot > 0n ? ' Everything has been paid back.' : ''}`;
  if (sheet.stage === 'ended') {
    const prize = own && own.prize > 0n ? `, and have been paid ${tokens(own.prize)}` : '';
    return own ? `It is over. You came ${placeWords(sheet, own.place)}${prize}.` : 'It is over.';
  }
  const round = `Round ${sheet.rounds.length} of ${sheet.mostRounds}.`;
  const running = counted(sheet.rounds.at(-1)?.filter(({ marks }) => !marks).length ?? 0, 'board');
  if (own?.isWithdrawn) return `${round} You have been withdrawn, and keep your points.`;
  if (!board) return `${round} It waits for ${running}.`;
  if (board.marks) return `${round} ${board.black ? '' : 'You have a bye, and its point. '}It waits for ${running}.`;
  return `${round} ${board.game ? 'Your board has its table.' : 'You are being taken to your board…'}`;
}

function State({ sheet, wallet }: Props) {
  const isIn = sheet.standings.some((it) => it.wallet === wallet);
  const [hasStarted, isLate] = [useHasPassed(sheet.startsAt), useHasPassed(sheet.deadline)];
  const board = sheet.stage === 'playing' ? boardOf(sheet, wallet) : undefined;
  const gameRef = board && !board.marks && gameOf(sheet, board.game);
  const isShort = sheet.stage === 'playing' && sheet.rounds.at(-1)?.some(({ game, marks }) => !game && !marks);
  return (
    <section className={classes('awaited', { mine: isIn && sheet.stage !== 'ended' })} aria-label="How it stands">
      {sheet.stage !== 'open' ? (
        <p role="status">{situation({ sheet, wallet })}</p>
      ) : hasStarted ? (
        <p role="status">It is starting…</p>
      ) : (
        <p>
          It starts in <Countdown to={sheet.startsAt} />. {isIn && 'You are in. Keep this site open from then on.'}
        </p>
      )}
      {isShort && !isLate && <Countdown to={sheet.deadline} />}
      {gameRef && (
        <Link href={pathOf(gameRef)} className="button small">
          Go to your board
        </Link>
      )}
    </section>
  );
}

async function saveReport({ id, standings }: Sheet): Promise<void> {
  const [[{ readReport }, contract], people] = [await office(), await readPeople(standings.map((it) => it.wallet))];
  const [wallets, names] = [people.map(({ wallet }) => wallet), people.map(({ name }) => name)];
  download(`tournament-${id}.trf`, await readReport(contract, id, wallets, names));
}

function Terms({ sheet }: Props) {
  const nameOf = useNames();
  const { stage, isSwiss, mostRounds, entry, gifts, invited, referee } = sheet;
  const rounds = stage === 'open' ? `${mostRounds}, or half of the players if that is less` : mostRounds;
  return (
    <section className="panel stack" aria-label="Terms">
      <Facts
        rows={[
          ['Start', new Date(sheet.startsAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })],
          ['Rounds', isSwiss || stage !== 'open' ? rounds : 'Everyone meets everyone'],
          ['Clock', clockWords(sheet)],
          ['Moves', referee ? 'Live, with a referee' : 'Each on the chain'],
          ['Entry', entry > 0n ? tokens(entry) : 'Free'],
          ['Prizes', prizeWords(sheet)],
          ['Sponsors', gifts.length > 0 && listed(gifts.map((it) => `${nameOf(it.wallet)} (${tokens(it.amount)})`))],
          ['Only for', invited.length > 0 && listed(invited.map(nameOf))],
        ]}
      />
      {stage === 'open' && <Copyable label="Send players this link" text={location.href} />}
      {sheet.rounds.length > 0 && (
        <Button className="small" onPress={() => saveReport(sheet)}>
          Save FIDE's report file
        </Button>
      )}
    </section>
  );
}

function Found({ id }: { id: number }) {
  const wallet = useAddress();
  const { data: sheet, error } = useQuery(sheetQuery(id, wallet));
  useTitle(sheet?.title ?? 'Tournament');
  if (!sheet) return error ? <Lost why="There is no such tournament." /> : <Loading />;
  return (
    <>
      <header className="heading tournament">
        <h1 className="breaking">
          <bdi>{sheet.title}</bdi>
        </h1>
        <span className="tag">{termsWords(sheet)}</span>
        {sheet.pot > 0n && !sheet.calledOff && (
          <span className="tag gold">
            A pot of <Amount of={sheet.pot} />
          </span>
        )}
      </header>
      <State sheet={sheet} wallet={wallet} />
      <Entry sheet={sheet} wallet={wallet} />
      {sheet.stage === 'ended' && !sheet.calledOff && <Podium sheet={sheet} />}
      <div className="event">
        <Standings sheet={sheet} wallet={wallet} />
        <Terms sheet={sheet} />
      </div>
      {sheet.rounds.length > 0 && <Boards sheet={sheet} />}
    </>
  );
}

export default function Page({ params }: { params: { id: string } }) {
  return /^[1-9]\d{0,8}$/.test(params.id) ? <Found id={Number(params.id)} /> : <Lost />;
}
