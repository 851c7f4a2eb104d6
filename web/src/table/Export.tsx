// Many duels as one file.

import { type Address, type Kind, readFullRecord } from '../../generated/core';
import { type Listed, readList } from '../chain/lists';
import { pathOf } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { download } from '../lib/bytes';
import { type Person, readPeople } from '../people/names';
import { Button, Field, Form } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { complain, reasonOf, tell } from '../ui/toasts';
import { counted } from '../ui/words';
import { seatOf } from './seats';

const DAY = 86_400_000;
/** How many games are compared with the chain at a time. */
const AT_ONCE = 50;

function recordOf({ gameRef, row, table }: Listed, people: Person[]): Promise<string> {
  return readFullRecord(
    gameRef,
    new URL(`#${pathOf(gameRef)}`, location.href).href,
    row?.events ?? [],
    row?.awards ?? [],
    people.filter(({ wallet }) => seatOf(table, wallet) !== undefined),
  );
}

export function Export({ kind, player }: { kind: Kind; player?: Address }) {
  const format = kind === 'chess' ? 'PGN' : 'PDN';
  const save = async (field: (name: string) => string) => {
    const [from, last] = ['from', 'to'].map((name) => (field(name) ? Math.max(0, Date.parse(field(name))) : undefined));
    const filter = { status: 'ended', game: kind, player, void: false, from, to: last && last + DAY } as const;
    const games = (await readList(filter, undefined, true)).games.reverse();
    if (games.length === 0) throw new Error('No such game has been played to its end.');
    const people = await readPeople([...new Set(games.flatMap(({ table }) => table.seats.map((seat) => seat.wallet)))]);
    const write = (game: Listed) => recordOf(game, people);
    const results: PromiseSettledResult<string>[] = [];
    while (results.length < games.length)
      results.push(...(await Promise.allSettled(games.slice(results.length, results.length + AT_ONCE).map(write))));
    const records = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
    const failure = results.find((result) => result.status === 'rejected');
    if (records.length > 0) download(`inkade-${kind}.${format.toLowerCase()}`, records.join('\n'));
    if (failure)
      complain(`The file lacks ${counted(games.length - records.length, 'game')}. ${reasonOf(failure.reason)}`);
    else tell(`The file has ${counted(records.length, 'game')}.`);
  };
  const ask = () =>
    void inquire<unknown>(`Save games of ${GAMES[kind].name}`, (done) => (
      <Form submit={`Save ${format}`} isPrimary onSend={(field) => save(field).then(done)}>
        <p>One file, with each game's times, clocks, ratings and link. Leave the days empty for all.</p>
        <Field label="From this day, UTC" name="from" type="date" />
        <Field label="To this day" name="to" type="date" />
      </Form>
    ));
  return (
    <Button className="small" onPress={ask}>
      Save games of {GAMES[kind].name} as {format}
    </Button>
  );
}
