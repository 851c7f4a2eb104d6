import { lazy, Suspense } from 'react';
import { contractOf, suite } from '../chain/suite';
import { KINDS } from '../games/catalog';
import { SCREENS } from '../games/screens';
import { quickGame } from '../meet/asking';
import { useTitle } from '../shell/alerts';
import { Boundary } from '../shell/Boundary';
import { MyGames, OpenTables, Watch } from '../table/Lists';
import { Upcoming } from '../tournament/Upcoming';
import { Button } from '../ui/controls';
import { Front, type Press } from './Front';

const More = lazy(() => import('../games/other/More'));

const Start: Press = ({ kind, isQuick, children }) => {
  const [gameContract, start] = [contractOf(kind), isQuick ? quickGame : SCREENS[kind].start];
  return (
    <Button className={isQuick ? undefined : 'primary'} onPress={() => gameContract && start(gameContract)}>
      {children}
    </Button>
  );
};

export function Home() {
  useTitle('');
  return (
    <>
      <Front kinds={KINDS.filter(contractOf)} Press={Start} />
      <div className="columns">
        <MyGames />
        <OpenTables />
        <Upcoming />
        <Boundary isHidden>
          <Suspense>{suite.others.length > 0 && <More />}</Suspense>
        </Boundary>
        <Watch />
      </div>
    </>
  );
}
