// A game that is wished for: its terms, its link, and the wait for its players.

import { Link } from 'wouter';
import { useAddress } from '../account/wallet';
import { Cover } from '../art/Cover';
import { hasMatchmaker, site } from '../chain/site';
import { GAMES } from '../games/catalog';
import { useStore } from '../lib/store';
import { meet } from '../meet/asking';
import { matchmaker } from '../meet/line';
import { Waiting } from '../meet/Waiting';
import { pursuit } from '../meet/wanted';
import { termsWords, wishOf } from '../meet/wishes';
import { useTitle } from '../shell/alerts';
import { Copyable } from '../ui/Copyable';
import { Button } from '../ui/controls';
import { Player } from '../ui/Player';
import { QrCode } from '../ui/QrCode';
import { Lost } from './Lost';

function Invitation({ isSlow }: { isSlow: boolean }) {
  return (
    <>
      <Copyable label="Send this link" text={location.href} />
      <QrCode text={location.href} label="The link as a QR code" />
      <small>
        It is listed nowhere{site.invitation ? ', and opens only for members' : ''}.{' '}
        {isSlow
          ? 'You can close this page: your friend then keeps a seat for you, which you take when you are back.'
          : 'Keep this tab open, on any page of the site.'}
      </small>
    </>
  );
}

function Found({ code }: { code: string }) {
  const [wallet, wanted, view] = [useAddress(), useStore(pursuit), useStore(matchmaker)];
  const { proposal, players, others, isLink, isSlow } = wishOf(code, wallet);
  const { name, isDuel } = GAMES[proposal.kind];
  const offer = [...(view?.challenges ?? []), ...(view?.seeks ?? [])].find(({ wish }) => wish === code);
  const isWaiting = wanted?.code === code;
  const present = isWaiting && view?.standing.is === 'waiting' ? view.standing.present : (offer?.from ?? []);
  const rivals = [...new Set([...others, ...present])].filter((player) => player !== wallet);
  const isHost = isLink && others.length === 0;
  useTitle(name);
  if (!isLink && players.length > 0 && others.length === players.length)
    return <Lost why="That game is for other players." />;
  return (
    <div className="stack narrow">
      <header className={`banner ${proposal.kind}`}>
        <div>
          <h1>{name}</h1>
          <p>{termsWords(proposal)}</p>
        </div>
        <Cover kind={proposal.kind} />
      </header>
      <section className="panel stack" aria-label="Meeting">
        {rivals.length > 0 && (
          <div className="row middling">
            {isDuel ? 'Against' : 'With'}
            {rivals.map((player) => (
              <Player key={player} address={player} kind={proposal.kind} />
            ))}
          </div>
        )}
        {isWaiting ? (
          <Waiting wanted={wanted} />
        ) : (
          <Button className="primary" onPress={() => meet(code)}>
            {rivals.length > 0 ? 'Play' : isHost ? 'Wait for a friend' : 'Find a game'}
          </Button>
        )}
        {isWaiting && proposal.stake > 0n && <small>Nothing is staked until everyone is here.</small>}
        {isWaiting && isHost && <Invitation isSlow={isSlow} />}
        {isWaiting && players.length === 0 && (
          <small>
            {view?.online === 1 && 'Nobody else is online just now. '}
            You can look around meanwhile, or <Link href={`/${proposal.kind}`}>play a friend or a bot</Link>.
          </small>
        )}
      </section>
    </div>
  );
}

export default function Meet({ params: { code } }: { params: { code: string } }) {
  if (!hasMatchmaker) return <Lost why="This copy of the app has no site at which players can meet." />;
  try {
    wishOf(code);
  } catch {
    return <Lost why="That is not a whole link to a game. Ask for it again." />;
  }
  return <Found code={code} />;
}
