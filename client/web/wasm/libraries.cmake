# The libraries that the core uses, from Debian's source packages. Each is a target named as
# pkg-config names it.
set(MOONROOM_SOURCES "" CACHE PATH "Where debian_sources.sh has unpacked the libraries")
set(headers ${CMAKE_BINARY_DIR}/library-headers)
file(MAKE_DIRECTORY ${headers}/sodium)
include_directories(SYSTEM ${headers})

# Headers that need no library come from the system, one by one, since the rest of /usr/include is
# not for WebAssembly.
foreach(header cglm xxhash.h)
  file(CREATE_LINK /usr/include/${header} ${headers}/${header} SYMBOLIC)
endforeach()
add_library(libxxhash INTERFACE)
target_compile_definitions(libxxhash INTERFACE XXH_INLINE_ALL)
# The browser has OpenGL ES.
add_library(epoxy INTERFACE)

function(source_library name folder)
  cmake_parse_arguments(ARG "" "" "FILES;HEADERS;DEFINE" ${ARGN})
  list(TRANSFORM ARG_FILES PREPEND ${MOONROOM_SOURCES}/${folder}/)
  list(TRANSFORM ARG_HEADERS PREPEND ${MOONROOM_SOURCES}/${folder}/)
  file(GLOB sources ${ARG_FILES})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${ARG_HEADERS})
  target_compile_definitions(${name} PRIVATE ${ARG_DEFINE})
  target_compile_options(${name} PRIVATE -w -Os)
endfunction()

file(CREATE_LINK ${MOONROOM_SOURCES}/cjson ${headers}/cjson SYMBOLIC)
source_library(libcjson cjson FILES cJSON.c)
source_library(libutf8proc utf8proc FILES utf8proc.c HEADERS . DEFINE UTF8PROC_STATIC)
source_library(libqrencode qrencode HEADERS .
               FILES qrencode.c qrinput.c bitstream.c *spec.c rsecc.c split.c *mask.c
               DEFINE STATIC_IN_RELEASE=static MAJOR_VERSION=4 MINOR_VERSION=0 MICRO_VERSION=0
                      VERSION="4")
# A page only reads levels and recordings, so the compressor is left out.
source_library(libzstd libzstd/lib HEADERS .
               FILES common/e*.c common/fse*.c common/xxhash.c common/zstd*.c decompress/*.c
               DEFINE ZSTD_DISABLE_ASM)

set(VERSION 1)
set(SODIUM_LIBRARY_VERSION_MAJOR 0)
set(SODIUM_LIBRARY_VERSION_MINOR 0)
configure_file(${MOONROOM_SOURCES}/libsodium/src/libsodium/include/sodium/version.h.in
               ${headers}/sodium/version.h)
# What the core calls, and what sodium_init reaches.
source_library(libsodium libsodium/src/libsodium HEADERS include include/sodium
               FILES sodium/co*.c sodium/runtime.c sodium/utils.c randombytes/randombytes.c
                     crypto_aead/chacha20poly1305/sodium/*.c crypto_auth/hmacsha256/*.c
                     crypto_core/ed25519/ref10/*.c crypto_core/salsa/ref/*.c
                     crypto_generichash/*.c crypto_generichash/blake2b/*.c
                     crypto_generichash/blake2b/ref/*ref.c crypto_generichash/blake2b/ref/gen*.c
                     crypto_hash/sha256/cp/*.c crypto_onetimeauth/poly1305/*.c
                     crypto_onetimeauth/poly1305/donna/*.c crypto_pwhash/argon2/argon2-core.c
                     crypto_pwhash/argon2/*ref.c crypto_pwhash/argon2/blake2b-long.c
                     crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c
                     crypto_scalarmult/curve25519/ref10/*.c crypto_shorthash/*.c
                     crypto_shorthash/siphash24/ref/*24_ref.c crypto_stream/chacha20/*.c
                     crypto_stream/chacha20/ref/*.c crypto_stream/salsa20/*.c
                     crypto_stream/salsa20/ref/*.c crypto_verify/sodium/*.c
               DEFINE CONFIGURED NATIVE_LITTLE_ENDIAN)
