// The terms of a duel against one player.

import { useState } from 'react';
import { type Address, type Kind, parseAddress } from '../../generated/core';
import { contractOf } from '../chain/suite';
import { GAMES, KINDS } from '../games/catalog';
import { Setup } from '../games/duel/Setup';
import { useNames } from '../people/names';
import { useTitle } from '../shell/alerts';
import { Choices } from '../ui/controls';
import { reasonOf } from '../ui/toasts';
import { Lost } from './Lost';

function Found({ opponent }: { opponent: Address }) {
  const kinds = KINDS.filter((kind) => GAMES[kind].isDuel && contractOf(kind));
  const [kind, setKind] = useState<Kind>(kinds[0] ?? 'chess');
  const [title, gameContract] = [`Challenge ${useNames()(opponent)}`, contractOf(kind)];
  useTitle(title);
  return (
    <div className="stack narrow">
      <div className="panel stack">
        <h1 className="breaking">{title}</h1>
        <Choices label="Game" options={kinds.map((each) => [each, GAMES[each].name])} value={kind} onChange={setKind} />
      </div>
      {gameContract && <Setup gameContract={gameContract} opponent={opponent} />}
    </div>
  );
}

export default function Challenge({ params }: { params: { address: string } }) {
  try {
    return <Found opponent={parseAddress(params.address)} />;
  } catch (error) {
    return <Lost why={reasonOf(error)} />;
  }
}
