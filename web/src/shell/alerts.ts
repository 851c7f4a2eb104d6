// Telling a player that it is their turn: by the tab's title, a sound and a notification.

import { useEffect } from 'react';
import { saved } from '../account/storage';
import { store } from '../lib/store';
import { notify } from './notices';

export const isMuted = saved('muted', false);

/** The paths of the games in which it is the player's turn. */
export const turns = store<string[]>([]);

/** The paths of the player's games in which a time is up. */
const overdue = store<string[]>([]);

const page = store('');

function entitle(): void {
  const parts = [
    overdue.get().length > 0 && '● Time is up',
    turns.get().length > 0 && '● Your turn',
    page.get(),
    'Inkade',
  ];
  document.title = parts.filter(Boolean).join(' · ');
}

turns.subscribe(entitle);
page.subscribe(entitle);
overdue.subscribe(entitle);

/** Says that the time is up in a game, until the function that it gives is called. */
export function announceOverdue(path: string): () => void {
  overdue.set([...overdue.get(), path]);
  return () => overdue.set(overdue.get().filter((other) => other !== path));
}

export function useTitle(title: string): void {
  useEffect(() => page.set(title), [title]);
}

let audio: AudioContext | undefined;

function chime(): void {
  // A page that has not been touched may make no sound.
  if (isMuted.get() || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: 'triangle', frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.15 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.05);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}

/** Calls the player to a page, until the function that it gives is called. */
export function announce(words: string, path: string): (() => void) | undefined {
  chime();
  return document.hidden ? notify(words, path) : undefined;
}

/** The same, for a game in which it is the player's turn. */
export function announceTurn(path: string, name: string): () => void {
  turns.set([...turns.get(), path]);
  const withdraw = announce(`Your turn in ${name}`, path);
  return () => {
    withdraw?.();
    turns.set(turns.get().filter((other) => other !== path));
  };
}
