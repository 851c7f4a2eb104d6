import { contractOf } from '../chain/suite';
import { KINDS } from '../games/catalog';
import { SCREENS } from '../games/screens';
import { quickGame } from '../meet/asking';
import { useTitle } from '../shell/alerts';
import { MyGames, OpenTables, Watch } from '../table/Lists';
import { Upcoming } from '../tournament/Upcoming';
import { Button } from '../ui/controls';
import { Front, type Press } from './Front';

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
        <Watch />
      </div>
    </>
  );
}
