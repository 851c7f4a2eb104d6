// Notifications, which a phone takes only from a service worker, and the browser's offer to install the app.

import { navigate } from 'wouter/use-hash-location';
import { store } from '../lib/store';
import workerUrl from './notifier.ts?worker&url';

export const canNotify = 'Notification' in window && 'serviceWorker' in navigator;

export const installing = store<{ prompt(): Promise<unknown> } | undefined>(undefined);

addEventListener('beforeinstallprompt', (offer) => installing.set(offer as never));

async function register(): Promise<ServiceWorkerRegistration> {
  navigator.serviceWorker.onmessage = ({ data }) => navigate(data);
  const registration = await navigator.serviceWorker.register(workerUrl);
  for (const worker = registration.installing ?? registration.waiting; !registration.active; )
    await new Promise((resolve) => worker?.addEventListener('statechange', resolve, { once: true }));
  return registration;
}

let notifier = canNotify && Notification.permission === 'granted' ? register().catch(() => undefined) : undefined;

export async function allowNotices(): Promise<NotificationPermission> {
  const permission = await Notification.requestPermission();
  if (permission === 'granted') notifier = Promise.resolve(await register());
  return permission;
}

/** Shows a notification that leads to a page, until the function that it gives is called. */
export function notify(title: string, path: string): () => void {
  const shown = notifier?.then(async (registration) => {
    await registration?.showNotification(title, { tag: path, icon: 'assets/icon-192.png' });
    return registration;
  });
  const close = async () => {
    for (const notice of (await (await shown)?.getNotifications({ tag: path })) ?? []) notice.close();
  };
  // The permission can be taken back at any time.
  shown?.catch(() => undefined);
  return () => void close().catch(() => undefined);
}
