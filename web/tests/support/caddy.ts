// Caddy on loopback, with a certificate authority of its own.

import { type ChildProcess, spawn } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** Serves a site at an `https` URL, and gives the file of the authority that vouches for it. */
export async function startCaddy(folder: string, url: string, site: string): Promise<[ChildProcess, string]> {
  const options = ['admin off', 'auto_https disable_redirects', 'skip_install_trust', 'default_bind 127.0.0.1'];
  const file = join(folder, 'Caddyfile');
  await writeFile(
    file,
    `{\n${options.join('\n')}\n}\n${url} {\ntls internal\nreverse_proxy ${new URL(site).host}\n}\n`,
  );
  const env = { PATH: process.env.PATH, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const caddy = spawn('caddy', ['run', '--config', file], { env });
  let log = '';
  for await (const line of createInterface(caddy.stderr)) {
    log += `${line}\n`;
    if (!line.includes('certificate obtained successfully')) continue;
    caddy.stderr.resume();
    return [caddy, join(folder, 'caddy/pki/authorities/local/root.crt')];
  }
  throw new Error(`Caddy ended: ${log}`);
}
