// How this device tells of a turn, and the installing of the app on it.

import { useState } from 'react';
import { hasPlayMoney } from '../chain/site';
import { useStore } from '../lib/store';
import { Button, Choices } from '../ui/controls';
import { isMuted } from './alerts';
import { allowNotices, canNotify, installing } from './notices';

const WORDS = {
  granted:
    'You are notified while Inkade is open, even behind another app. Nothing can reach it once it is closed, or once a phone has put it to sleep.',
  denied: "Notifications are blocked. You can allow them in this browser's settings for the site.",
  insecure: 'Notifications need HTTPS, which this site does not have.',
  absent: 'This browser cannot notify. On an iPhone, first add Inkade to the Home Screen, and open it from there.',
};

function Notices() {
  const obstacle = isSecureContext ? 'absent' : 'insecure';
  const [state, setState] = useState<keyof typeof WORDS | 'default'>(canNotify ? Notification.permission : obstacle);
  if (state !== 'default') return <p>{WORDS[state]}</p>;
  return <Button onPress={() => allowNotices().then(setState)}>Notify me</Button>;
}

function Installing() {
  const offer = useStore(installing);
  if (!isSecureContext || matchMedia('(display-mode: standalone)').matches) return null;
  return (
    <section className="panel stack" aria-label="As an app">
      <h2>As an app</h2>
      {offer ? (
        <Button onPress={() => offer.prompt().finally(() => installing.set(undefined))}>Install Inkade</Button>
      ) : (
        <p>On a phone, choose “Add to Home Screen” from the browser's menu or under Share.</p>
      )}
      <small>
        On an iPhone the app begins empty, so paste {hasPlayMoney ? 'the link for another device' : 'your backup'} into
        its Wallet page.
      </small>
    </section>
  );
}

export function Device() {
  return (
    <>
      <section className="panel stack" aria-label="When it is your turn">
        <h2>When it is your turn</h2>
        <Choices
          label="Sound"
          options={[
            [false, 'On'],
            [true, 'Off'],
          ]}
          value={useStore(isMuted)}
          onChange={isMuted.set}
        />
        <Notices />
      </section>
      <Installing />
    </>
  );
}
