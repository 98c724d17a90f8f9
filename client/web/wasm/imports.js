// For emscripten's linker: each function of entry/browser.h is a member of Module.browser.
/* global LibraryManager, mergeInto */
const names = `socket_open socket_receive socket_send socket_waiting socket_close record_read
  record_write level_size level_take level_write level_delete`;

for (const name of names.split(/\s+/)) {
  mergeInto(LibraryManager.library, {
    [`browser_${name}`]: new Function(`return Module.browser.${name}.apply(Module.browser, arguments);`),
  });
}

// The session compresses only to upload to a room of protocol 1, and such a room has no page. So
// zstd's compressor is left out.
for (const name of ['createCCtx', 'compressBound', 'compressCCtx', 'freeCCtx']) {
  mergeInto(LibraryManager.library, { [`ZSTD_${name}`]: new Function("abort('a page cannot compress');") });
}
