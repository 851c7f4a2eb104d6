// The cards on the table.

import type { PointerEvent } from 'react';
import { Card } from '../../art/Card';
import { drag, isStray } from '../../ui/drag';
import { classes } from '../../ui/words';
import type { CardsCtrl } from './ctrl';
import { COLUMNS, DECK, PILES } from './hand';

function nameOf(place: number): string {
  if (place === DECK) return 'Open cards';
  return PILES.includes(place) ? `Pile ${PILES.indexOf(place) + 1}` : `Column ${place + 1}`;
}

function Place({ ctrl, place }: { ctrl: CardsCtrl; place: number }) {
  const { hidden = 0, cards = [], isDue = false } = ctrl.layout.stacks[place] ?? {};
  const isColumn = COLUMNS.includes(place);
  const backs = isColumn ? hidden : Number(place === DECK && isDue);
  // The one below shows while the top one is dragged.
  const faces = isColumn ? cards : cards.slice(-2);
  const told = [
    isColumn && hidden > 0 && `${hidden} hidden`,
    ...(isColumn ? cards : cards.slice(-1)).map(({ name }) => name),
  ];
  const marks = {
    column: isColumn,
    pile: PILES.includes(place),
    due: isDue,
    chosen: ctrl.chosen === place || ctrl.hinted?.from === place,
    target: ctrl.targets.includes(place) || ctrl.hinted?.to === place,
  };
  function press(event: PointerEvent<HTMLElement>): void {
    if (event.button !== 0 || isStray(event)) return;
    const shown = [...event.currentTarget.querySelectorAll<SVGElement>('.card:not(.hidden)')];
    const first = shown.findIndex((card) => card.contains(event.target as Node));
    const carried = ctrl.mayLift(place) && first >= 0 ? shown.slice(isColumn ? first : -1) : [];
    drag(event, carried, {
      onTap: () => ctrl.tap(place),
      onDrop: (to) => carried.length > 0 && to !== undefined && to !== place && ctrl.move(place, to, carried.length),
      onCancel: ctrl.cancel,
    });
  }
  const turned = Array.from({ length: backs }, (_, depth) => depth).map((depth) => <Card key={depth} />);
  return (
    <button
      type="button"
      className={classes('place', marks)}
      data-place={place}
      aria-pressed={ctrl.chosen === place}
      onPointerDown={press}
      onContextMenu={(event) => event.preventDefault()}
      onClick={({ detail }) => detail === 0 && ctrl.tap(place)}
    >
      <span className="unseen">{`${nameOf(place)}: ${told.filter(Boolean).join(', ') || 'empty'}`}</span>
      {isColumn && turned}
      {faces.map((card) => (
        <Card key={card.name} card={card} />
      ))}
      {!isColumn && turned}
    </button>
  );
}

export function Felt({ ctrl }: { ctrl: CardsCtrl }) {
  const { hidden = 0, isDue = false } = ctrl.layout.stacks[DECK] ?? {};
  const left = hidden - Number(isDue);
  return (
    <fieldset className={classes('felt', { live: ctrl.isLive })} aria-label="Cards">
      <button
        type="button"
        className={classes('place stock', { target: ctrl.isDrawHinted })}
        aria-label={left > 0 ? `Draw a card: ${left} unseen` : 'Draw the next of the open cards'}
        onClick={ctrl.draw}
      >
        {left > 0 && <Card />}
        <span aria-hidden="true">{left > 0 ? left : ctrl.layout.draw && '↻'}</span>
        {ctrl.owed > 0 && <b className="tag gold">+{ctrl.owed}</b>}
      </button>
      <Place ctrl={ctrl} place={DECK} />
      <span />
      {[...PILES, ...COLUMNS].map((place) => (
        <Place key={place} ctrl={ctrl} place={place} />
      ))}
    </fieldset>
  );
}
