// A bundle's entry point. It runs the controller with V8's code cache for this command, which the first call writes.
// Importing a built-in module would load all of its lazy parts.
const { existsSync, readFileSync, renameSync, writeFileSync } = process.getBuiltinModule('fs');
const { createRequire } = process.getBuiltinModule('module');
const { fileURLToPath } = process.getBuiltinModule('url');
const { Script } = process.getBuiltinModule('vm');

const filename = fileURLToPath(new URL('controller.js', import.meta.url));
const cache = `${filename}.${process.argv[2]?.match(/^[a-z-]{1,20}$/)?.[0] ?? ''}.v8`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
if (!cachedData || script.cachedDataRejected) process.once('exit', writeCache);
script.runInThisContext()(createRequire(filename), filename, import.meta.url);

function writeCache() {
  try {
    writeFileSync(`${cache}${process.pid}`, script.createCachedData(), { flush: true });
    renameSync(`${cache}${process.pid}`, cache);
  } catch {
    // A read-only bundle only starts more slowly.
  }
}
