import { lazy, Suspense, useEffect, useRef } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { useAddress, useWalletsHere } from '../account/wallet';
import { hasPlayMoney } from '../chain/site';
import { gameContracts } from '../chain/suite';
import { useStore } from '../lib/store';
import { Calls } from '../meet/Calls';
import { Presence } from '../meet/Presence';
import { GamePage } from '../pages/GamePage';
import { Hall } from '../pages/Hall';
import { Home } from '../pages/Home';
import { Lost } from '../pages/Lost';
import { Attendance } from '../tournament/Attendance';
import { cancelDialog, Dialogs } from '../ui/dialogs';
import { Loading } from '../ui/Loaded';
import { Toasts } from '../ui/toasts';
import { Bars } from './Bars';
import { Boundary } from './Boundary';
import { Header } from './Header';
import { Steward } from './Steward';

const Challenge = lazy(() => import('../pages/Challenge'));
const Meet = lazy(() => import('../pages/Meet'));
const Players = lazy(() => import('../pages/Players'));
const Leaderboard = lazy(() => import('../pages/Leaderboard'));
const Operator = lazy(() => import('../pages/Operator'));
const Practice = lazy(() => import('../games/duel/Practice'));
const Review = lazy(() => import('../pages/Review'));
const Profile = lazy(() => import('../pages/Profile'));
const Rules = lazy(() => import('../pages/Rules'));
const Tournament = lazy(() => import('../tournament/Page'));
const Tournaments = lazy(() => import('../tournament/Hall'));
const Wallet = lazy(() => import('../pages/Wallet'));

function Page() {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
    // A question was about the page on which it was asked.
    return cancelDialog;
  }, []);
  return (
    <main ref={main} tabIndex={-1}>
      <Boundary>
        <Suspense fallback={<Loading />}>
          <Switch>
            <Route path="/" component={Home} />
            <Route path="/leaderboard" component={Leaderboard} />
            <Route path="/players" component={Players} />
            <Route path="/challenge/:address" component={Challenge} />
            <Route path="/meet/:code" component={Meet} />
            <Route path="/operator" component={Operator} />
            <Route path="/wallet" component={Wallet} />
            <Route path="/player/:address" component={Profile} />
            <Route path="/rules/:kind" component={Rules} />
            <Route path="/practice/:kind/:page?" component={Practice} />
            <Route path="/tournaments" component={Tournaments} />
            <Route path="/tournament/:id" component={Tournament} />
            <Route path={/^\/(owner|move)\//} component={Loading} />
            <Route path="/:kind" component={Hall} />
            <Route path="/:name/:number" component={GamePage} />
            <Route path="/:name/:number/analysis" component={Review} />
            <Route component={Lost} />
          </Switch>
        </Suspense>
      </Boundary>
    </main>
  );
}

export function App() {
  const [wallets, address] = [useWalletsHere(), useAddress()];
  const [path] = useLocation();
  // Each page is drawn anew when the deployment is upgraded.
  useStore(gameContracts);
  return (
    <>
      <Header />
      <Page key={path} />
      <footer className="bottom">
        <span>
          {hasPlayMoney
            ? 'The money here is only for play, as whoever runs this site has its whole chain.'
            : 'The chain holds every stake and judges every move. This site holds nothing.'}
        </span>
        <Link href="/rules/chess">Rules</Link>
        <Link href="/operator">Operator</Link>
        <a href="assets/licences.txt">Licences</a>
      </footer>
      {address && <Presence wallet={address} />}
      {address && <Calls wallet={address} />}
      {address && <Attendance wallet={address} />}
      <Dialogs>
        <Bars />
        <Toasts />
      </Dialogs>
      {wallets.map((wallet) => (
        <Steward key={wallet} wallet={wallet} />
      ))}
    </>
  );
}
