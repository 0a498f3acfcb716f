// Emscripten links these into the program. Each passes its call on to cli/node/worker.js.
/* global addToLibrary, Module, UTF8ToString, stringToUTF8 */
addToLibrary({
  node_own_path__deps: ["$UTF8ToString", "$stringToUTF8"],
  node_own_path: (path, result, size) => stringToUTF8(Module.system.ownPath(UTF8ToString(path)), result, size),
  node_is_tty: (descriptor) => Module.system.isTty(descriptor),
  node_is_running: (id) => Module.system.isRunning(id),
  node_wait_for_input: (milliseconds) => Module.system.waitForInput(milliseconds),
  node_sleep: (milliseconds) => Module.system.sleep(milliseconds),
  node_set_raw_mode: (isRaw) => Module.system.setRawMode(Boolean(isRaw)),
  node_defer_stop: (defers) => Module.system.deferStop(Boolean(defers)),
  node_remove_when_stopped: (path) => Module.system.removeWhenStopped(UTF8ToString(path)),
});
