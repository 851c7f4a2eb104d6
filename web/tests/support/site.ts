// The program, as a site and as a terminal.

import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { ApiPromise, HttpProvider } from '@polkadot/api';
import { reservePort } from './ports';

export const TOKEN = 10n ** 12n;

/** The usual chain of a test: a block so often, which is final so many blocks later. */
export const BLOCK_MS = 500;
export const FINALITY_LAG = 3;

/** How many blocks' state its node keeps. */
export const KEPT = 256;

/** The key of the suite's owner. */
export const OWNER = '--suri //Alice';

const PROGRAM = process.env.INKADE ?? '';
if (!PROGRAM) throw new Error('Run this through scripts/test, which names the program in $INKADE.');

export async function stop(program: ChildProcess): Promise<void> {
  if (program.exitCode !== null || program.signalCode !== null) return;
  program.kill('SIGKILL');
  await once(program, 'exit');
}

/** `inkade web`, with a folder of its own. */
export class Site {
  url = '';
  node = '';
  /** The owner's link, if the chain is locked. */
  signIn = '';
  private readonly programs: ChildProcess[] = [];
  private house?: ChildProcess;
  private client?: Promise<ApiPromise>;

  private constructor(
    readonly folder: string,
    /** With 0, each transaction gets a block that is final at once. */
    private readonly blockMs = 0,
    /** More options for `inkade web`. */
    public options = '',
  ) {}

  /** On a new chain, or on a copy of that of a site that has been killed. */
  static async open(model?: Site, blockMs = 0, options = ''): Promise<Site> {
    const site = new Site(await mkdtemp(join(tmpdir(), 'inkade-web-')), blockMs, options);
    if (model) await cp(model.folder, site.folder, { recursive: true });
    await site.start();
    return site;
  }

  /** On the folder that a released `inkade web` has left. */
  static async unpack(archive: string): Promise<Site> {
    const site = new Site(await mkdtemp(join(tmpdir(), 'inkade-web-')));
    await mkdir(join(site.folder, 'house'));
    await promisify(execFile)('tar', ['-xzf', archive], { cwd: join(site.folder, 'house') });
    await site.start();
    return site;
  }

  /** Starts a command that goes on. */
  spawn(command: string, home = 'terminal'): ChildProcess {
    const place = this.url && !/^(web|serve)/.test(command) ? { INKADE_SITE: this.url } : {};
    const env = { INKADE_HOME: join(this.folder, home), ...place };
    const program = spawn(PROGRAM, [...command.split(' '), '--json'], { cwd: this.folder, env, stdio: 'pipe' });
    program.stderr.resume();
    this.programs.push(program);
    return program;
  }

  private async listen(command: string, home: string) {
    const program = this.spawn(command, home);
    for await (const line of createInterface(program.stdout as NodeJS.ReadableStream)) {
      const answer = JSON.parse(line);
      if (answer.error) throw new Error(answer.error);
      program.stdout?.resume();
      return { program, ...answer };
    }
    throw new Error(`inkade ${command} ended`);
  }

  /** Starts it, on the same ports as before. */
  async start(): Promise<void> {
    const portOf = (url: string) => (url ? new URL(url).port : reservePort());
    const [port, nodePort] = [await portOf(this.url), await portOf(this.node)];
    const pace = this.blockMs > 0 ? ` --block-time ${this.blockMs}ms` : '';
    const isPublic = this.options.includes('--public');
    const command = `web --no-open --port ${port}${isPublic ? '' : ` --node-port ${nodePort}`}${pace} ${this.options}`;
    const started = await this.listen(command.trim(), 'house');
    Object.assign(this, { house: started.program, url: started.url, node: started.node, signIn: started.sign_in });
    if (pace && !isPublic) await this.rpc('dev_setFinalityLag', FINALITY_LAG);
  }

  async kill(): Promise<void> {
    if (this.house) await stop(this.house);
  }

  /** A second site for the same suite, as on a real chain: no play money, and no key. */
  async serve(): Promise<string> {
    const { manager } = await (await fetch(`${this.url}/site.json`)).json();
    return (await this.listen(`serve --port 0 --url ${this.node} --manager ${manager}`, 'serve')).url;
  }

  /** Runs a command of the terminal client's, and gives the last line of its JSON. */
  async run(command: string, home = 'terminal', more = {}) {
    const env = { INKADE_HOME: join(this.folder, home), INKADE_SITE: this.url, ...more };
    const { stdout } = await promisify(execFile)(PROGRAM, [...command.split(' '), '--json'], { cwd: this.folder, env });
    return JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
  }

  /** Like `run`, for a terminal that knows the node and the manager alone. */
  async runWithoutRelay(command: string, home: string): Promise<void> {
    const { manager } = await (await fetch(`${this.url}/site.json`)).json();
    const env = { INKADE_HOME: join(this.folder, home), INKADE_URL: this.node, INKADE_MANAGER: manager };
    await promisify(execFile)(PROGRAM, command.split(' '), { cwd: this.folder, env });
  }

  /** A wallet for the terminal that no other test uses, as the arguments that name it. */
  async player(name: string): Promise<{ key: string; address: string }> {
    const key = `--suri //${name}//${crypto.randomUUID()}`;
    const { address } = await this.run(`key show ${key}`);
    await this.setBalance(address, 1_000n * TOKEN);
    return { key, address };
  }

  /** Has a game's new tables count all time, so that `dev_advanceTime` is not taken for a halt. */
  async ignoreHalts(kind: string): Promise<void> {
    await this.run(`admin block-allowance ${kind} off ${OWNER}`);
  }

  /** Has the node forget every block so far, once the index has read it. */
  async outlastPruning(): Promise<void> {
    for (let made = 0; made <= KEPT + FINALITY_LAG; made += 16) {
      await this.rpc('dev_newBlocks', 16);
      const route = `${this.url}/api/accounts?at=${await this.height()}`;
      while (!(await fetch(route)).ok);
    }
  }

  async height(): Promise<number> {
    return Number((await this.rpc<{ number: string }>('chain_getHeader')).number);
  }

  async burnerOf(wallet: string): Promise<string> {
    return (await this.run(`channel show --wallet ${wallet}`)).channel.burner;
  }

  private get provider(): HttpProvider {
    return new HttpProvider(this.node.replace('ws', 'http'));
  }

  rpc<T>(method: string, ...parameters: unknown[]): Promise<T> {
    return this.provider.send<T>(method, parameters);
  }

  api(): Promise<ApiPromise> {
    this.client ??= ApiPromise.create({ provider: this.provider, noInitWarn: true });
    return this.client;
  }

  async balance(address: string): Promise<bigint> {
    const account = await (await this.api()).query.system?.account?.(address);
    return (account as unknown as { data: { free: { toBigInt(): bigint } } }).data.free.toBigInt();
  }

  setBalance(address: string, amount: bigint): Promise<unknown> {
    return this.rpc('dev_setBalance', address, String(amount));
  }

  async close(): Promise<void> {
    await Promise.all(this.programs.map(stop));
    await rm(this.folder, { recursive: true });
  }
}
