// What stays in sight on every page: challenges, seats that are kept for the player, and their own wait.

import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import { type Address, type Game, isFreeFor } from '../../generated/core';
import { listQuery } from '../chain/queries';
import { hasIndex } from '../chain/site';
import { pathOf } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { useStore } from '../lib/store';
import { listed, useNames } from '../people/names';
import { announce } from '../shell/alerts';
import { awaitedRivals } from '../tournament/ties';
import { Button } from '../ui/controls';
import { meet } from './asking';
import { matchmaker, type Offer, say } from './line';
import { dismissed, isSeating } from './pursuit';
import { Waiting } from './Waiting';
import { pursuit } from './wanted';
import { meetingPath, termsWords, wishOf } from './wishes';

/** More would hide the page. */
const MOST = 2;

function Challenge({ offer: { wish, from }, wallet }: { offer: Offer; wallet: Address }) {
  const { proposal, isLink } = wishOf(wish, wallet);
  const verb = isLink ? 'would like to play' : from.length > 1 ? 'challenge you to' : 'challenges you to';
  const title = `${listed(from.map(useNames()))} ${verb} ${GAMES[proposal.kind].name}`;
  useEffect(() => announce(title, meetingPath(wish)), [title, wish]);
  return (
    <section className="call" aria-label="Challenge">
      <p role="status">
        <b>{title}</b> <small>{termsWords(proposal)}</small>
      </p>
      <div className="row">
        <Button className="small primary" onPress={() => meet(wish)}>
          Accept
        </Button>
        <Button className="small" onPress={() => say({ decline: wish })}>
          Decline
        </Button>
      </div>
    </section>
  );
}

function KeptSeat({ game: { gameRef, table } }: { game: Game }) {
  const path = pathOf(gameRef);
  const title = `${useNames()(table.seats[0]?.wallet ?? '')} keeps a seat for you at ${GAMES[gameRef.kind].name}`;
  const dismiss = () => dismissed.set([...dismissed.get(), path]);
  return (
    <section className="call" aria-label="A seat for you">
      <p role="status">
        <b>{title}</b>
      </p>
      <div className="row">
        <Link href={path} className="button small primary">
          See the table
        </Link>
        <Button className="small" onPress={dismiss}>
          Not now
        </Button>
      </div>
    </section>
  );
}

export function Calls({ wallet }: { wallet: Address }) {
  const [[here], wanted, isBusy, known] = [useLocation(), useStore(pursuit), useStore(isSeating), useStore(dismissed)];
  const view = useStore(matchmaker);
  const isNews = (wish: string) => wish !== wanted?.code && here !== meetingPath(wish);
  const challenges = view?.wallet === wallet ? view.challenges.filter(({ wish }) => isNews(wish)) : [];
  const { data } = useQuery({ ...listQuery({ status: 'invited', player: wallet }), enabled: hasIndex });
  const rivals = useStore(awaitedRivals);
  const isKept = (game: Game) =>
    !rivals.includes(game.table.seats[0]?.wallet ?? '') &&
    ![here, ...known].includes(pathOf(game.gameRef)) &&
    isFreeFor(game, wallet);
  const calls = [
    ...challenges.map((offer) => <Challenge key={offer.wish} offer={offer} wallet={wallet} />),
    ...(data?.games ?? []).filter(isKept).map((game) => <KeptSeat key={pathOf(game.gameRef)} game={game} />),
  ];
  return (
    <div className="calls">
      {!isBusy && calls.slice(0, MOST)}
      {wanted && here !== meetingPath(wanted.code) && (
        <section className="call" aria-label="Your wait">
          <Link href={meetingPath(wanted.code)}>{GAMES[wishOf(wanted.code).proposal.kind].name}</Link>
          <Waiting wanted={wanted} />
        </section>
      )}
    </div>
  );
}
