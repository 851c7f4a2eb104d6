// The connection to the node, which heals itself.

import { store } from '../lib/store';
import { leaveIfRevoked, site } from './site';

const RETRY_MS = 1_000;
/** A connection that leaves a request unanswered for so long is dead. */
const PATIENCE_MS = 20_000;

/** What a node answers in place of a result. */
export class Refusal extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data: unknown = '',
  ) {
    super(message);
  }
}

interface Request {
  method: string;
  params: unknown[];
  resolve(result: unknown): void;
  reject(error: Refusal): void;
  timer?: ReturnType<typeof setTimeout>;
}

interface Message {
  id?: number;
  method?: string;
  params?: { result: unknown };
  result?: unknown;
  error?: Refusal;
}

/** Whether the node answers. Until the first try has failed, it is taken to. */
export const online = store(true);

/** Whether the node has another chain than the site is for. */
export const isWrongChain = store(false);

const requests = new Map<number, Request>();
/** By the name of their news, the subscriptions that each connection makes. */
const subscriptions = new Map<string, { method: string; hear(news: never): void }>();

/** The ids of the requests that the connection makes for itself. */
const [GENESIS, UNHEEDED] = [1, 2];
let lastId = UNHEEDED;
let socket: WebSocket;
let hasWorked = false;
let retry: ReturnType<typeof setTimeout>;

function post(id: number, method: string, params: unknown[]): void {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ jsonrpc: '2.0', id, method, params }));
}

function send(id: number, request: Request): void {
  clearTimeout(request.timer);
  request.timer = setTimeout(reconnect, PATIENCE_MS);
  post(id, request.method, request.params);
}

function take({ id = 0, method = '', params, result, error }: Message): void {
  subscriptions.get(method)?.hear(params?.result as never);
  const request = requests.get(id);
  requests.delete(id);
  clearTimeout(request?.timer);
  if (error) request?.reject(new Refusal(error.code, error.message, error.data));
  else request?.resolve(result ?? undefined);
}

function open(): void {
  /** What has come before the node has named its chain. */
  let early: Message[] | undefined = [];
  socket = new WebSocket(site.node);
  retry = setTimeout(reconnect, PATIENCE_MS);
  socket.onclose = () => [reconnect(), site.invitation && leaveIfRevoked()];
  socket.onopen = () => {
    post(GENESIS, 'chain_getBlockHash', [0]);
    for (const { method } of subscriptions.values()) post(UNHEEDED, method, []);
    for (const [id, request] of requests) send(id, request);
  };
  socket.onmessage = ({ data }) => {
    const message: Message = JSON.parse(data);
    if (message.id !== GENESIS) return void (early ? early.push(message) : take(message));
    isWrongChain.set(message.result !== site.genesis.toLowerCase());
    // The site may have begun a new chain.
    if (isWrongChain.get()) return hasWorked ? location.reload() : reconnect();
    clearTimeout(retry);
    hasWorked = true;
    online.set(true);
    for (const held of early ?? []) take(held);
    early = undefined;
  };
}

/** Drops the connection, and makes another. */
export function reconnect(): void {
  Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
  for (const { timer } of [...requests.values(), { timer: retry }]) clearTimeout(timer);
  online.set(false);
  retry = setTimeout(open, RETRY_MS);
}

open();

/** Makes a request that does no harm when made twice, and makes it again if the connection is lost. */
export function ask<T>(method: string, ...params: unknown[]): Promise<T> {
  return new Promise((resolve, reject) => {
    const request: Request = { method, params, resolve: (result) => resolve(result as T), reject };
    requests.set(++lastId, request);
    if (socket.readyState === WebSocket.OPEN) send(lastId, request);
  });
}

/** Subscribes on this connection and on each later one. `news` is the name of the notifications. */
export function subscribe<T>(method: string, news: string, hear: (news: T) => void): void {
  subscriptions.set(news, { method, hear });
  post(UNHEEDED, method, []);
}
