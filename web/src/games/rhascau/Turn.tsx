// The player's skills, and the turn that is being put together.

import type { Choice, Power, Racer } from '../../../generated/core';
import { Restore } from '../../account/Restore';
import { Button } from '../../ui/controls';
import { capital, counted } from '../../ui/words';
import type { RaceCtrl } from './ctrl';

export const POWERS: Record<Power, string> = {
  dash: 'One of yours goes a tile further',
  root: 'An enemy is held for a turn',
  bonus: 'You roll once more',
  destroy: 'An enemy goes home. Once only',
};

function wordsFor({ vehicle, isDeploy, victims }: Choice, racer: Racer): string {
  if (vehicle === undefined) return 'Pass';
  const move = `${isDeploy ? 'Deploy' : 'Move'} ${racer.vehicles[vehicle]?.name}`;
  return victims.length > 0 ? `${move}, and send ${victims.join(' and ')} home` : move;
}

export function Skills({ ctrl, racer }: { ctrl: RaceCtrl; racer: Racer }) {
  const stateOf = (power: Power, rounds: number | undefined, place: number) => {
    if (rounds === undefined) return 'Used up';
    if (rounds > 0) return `Ready in ${counted(rounds, 'turn')}`;
    return ctrl.powers.includes(power) ? 'Ready' : (ctrl.draft?.obstacles[place] ?? 'Waits for your turn');
  };
  return (
    <fieldset className="skills">
      <legend>Skills: one before a move</legend>
      {racer.skills.map(({ power, rounds }, place) => (
        <button
          key={power}
          type="button"
          disabled={!ctrl.powers.includes(power)}
          aria-pressed={ctrl.power === power}
          onClick={() => ctrl.cast(power)}
        >
          <b>{capital(power)}</b>
          <span>{POWERS[power]}</span>
          <small>{stateOf(power, rounds, place)}</small>
        </button>
      ))}
    </fieldset>
  );
}

export function Turn({ ctrl, racer }: { ctrl: RaceCtrl; racer: Racer }) {
  const { draft, obstacle, power, target, aims } = ctrl;
  if (obstacle) {
    return (
      <div className="tip">
        <p>{obstacle}</p>
        <Restore />
      </div>
    );
  }
  if (!draft) return null;
  const [roll] = draft.rolls;
  const skill =
    power && `${capital(power)}${aims.length > 0 ? ' which vehicle?' : `${target ? ` ${target}` : ''}, and then:`}`;
  const rolled = ctrl.isStuck ? `Nothing can move with a ${roll}.` : `You rolled a ${roll}.`;
  return (
    <section className="panel stack turn" aria-label="Your move">
      <p role="status">
        {draft.words && `${capital(draft.words)}. `}
        {roll !== undefined && <b>{rolled}</b>} {skill}
      </p>
      <div className="row">
        {aims.map((name) => (
          <button key={name} type="button" onClick={() => ctrl.aim(name)}>
            {name}
          </button>
        ))}
        {ctrl.choices.map((choice) => (
          <button
            key={choice.code}
            type="button"
            className="primary"
            onClick={({ detail }) => detail !== 2 && ctrl.choose(choice)}
          >
            {wordsFor(choice, racer)}
          </button>
        ))}
        {roll === undefined && (
          <Button className="primary" disabled={ctrl.isSent} onPress={ctrl.end}>
            End the turn
          </Button>
        )}
        {ctrl.mayUndo && (
          <button type="button" onClick={ctrl.undo}>
            Undo
          </button>
        )}
        {roll !== undefined && !ctrl.isSent && (
          <button type="button" onClick={ctrl.suggest}>
            Choose for me
          </button>
        )}
      </div>
    </section>
  );
}
