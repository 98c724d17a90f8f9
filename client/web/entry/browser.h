/* What C asks of the browser. src/core/imports.ts implements it, and imports.js links the two. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BROWSER_NOT_YET = -1, BROWSER_CLOSED = -2 };

/* A socket is a number. It leads to the room that served the page. */
int browser_socket_open(void);
/* The size of the next message, which is copied, or one of the two values above. A message that
 * does not fit closes the socket. */
int browser_socket_receive(int socket, uint8_t *message, size_t capacity);
void browser_socket_send(int socket, const uint8_t *message, size_t size);
size_t browser_socket_waiting(int socket); /* bytes */
void browser_socket_close(int socket);

char *browser_record_read(const char *name); /* or NULL. The caller frees it */
void browser_record_write(const char *name, const char *text);

/* Levels go by their hash in hex. The size is BROWSER_NOT_YET while it is looked up, and 0 for
 * none; once it is known, the bytes must be taken. */
int browser_level_size(const char *hash);
void browser_level_take(const char *hash, uint8_t *bytes);
void browser_level_write(const char *hash, const uint8_t *bytes, size_t size);
void browser_level_delete(const char *hash);
