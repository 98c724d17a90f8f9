// For emscripten's linker: each function of entry/browser.h is a member of Module.browser.
/* global LibraryManager, mergeInto */
const names = `socket_open socket_receive socket_send socket_waiting socket_close record_read
  record_write level_size level_take level_write level_delete`;

for (const name of names.split(/\s+/)) {
  mergeInto(LibraryManager.library, {
    [`browser_${name}`]: new Function(`return Module.browser.${name}.apply(Module.browser, arguments);`),
  });
}
