// Shows what can be read at once, and then loads the core, without which nothing can be played.

const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

try {
  const [{ failure, isShown }] = await Promise.all([import('./shell/preview'), import('./chain/runtimes')]);
  const start = async () => {
    const announcing = import('./chain/announcements');
    await isShown;
    await Promise.all([import('../generated/core').then((core) => core.default()), announcing]);
    await import('./shell/start');
  };
  await start().catch((error) => failure.set(reasonOf(error)));
} catch (error) {
  document.getElementById('starting')?.replaceChildren(`Inkade cannot start. ${reasonOf(error)}`);
}

export {};
