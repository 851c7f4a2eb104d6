// The service worker. It only takes a player from a notification to its game, and so stands in no request's way.

interface Tab {
  url: string;
  focus(): Promise<unknown>;
  postMessage(path: string): void;
}

/** As much as is used of a service worker's scope, whose types cannot be had beside a page's. */
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { matchAll(which: object): Promise<Tab[]>; openWindow(url: string): Promise<unknown> };
  onnotificationclick(event: { notification: Notification; waitUntil(work: Promise<unknown>): void }): void;
}

const scope = self as unknown as Scope;

async function open(path: string): Promise<unknown> {
  const app = new URL('..', scope.registration.scope).href;
  const tabs = await scope.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url.split('#')[0] === app);
  tab?.postMessage(path);
  return tab?.focus() ?? scope.clients.openWindow(`${app}#${path}`);
}

scope.onnotificationclick = (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag));
};

export {};
