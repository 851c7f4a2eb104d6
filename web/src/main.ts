// Loads the core and reaches the chain, without which no page has anything to show.

import loadCore from '../generated/core';

try {
  await Promise.all([loadCore(), import('./chain/connection')]);
  await import('./shell/start');
} catch (error) {
  const reason = error instanceof Error ? error.message : String(error);
  document.getElementById('starting')?.replaceChildren(`Inkade cannot start. ${reason}`);
}
