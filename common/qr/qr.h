/* QR codes, as a square of dark and light modules. */
#pragma once

#include "common/base/bytes.h"

enum {
    QR_SIZE_MAX = 97, /* version 20, which holds 666 bytes */
    QR_MARGIN = 4,    /* light modules that a scanner needs on each side */
};

typedef struct {
    uint32_t size;
    uint8_t bits[(QR_SIZE_MAX * QR_SIZE_MAX + 7) / 8];
} qr_code;

bool qr_encode(const char *text, qr_code *out); /* false when the text is empty or too long */
/* From the top left. Everything outside the square is light. */
bool qr_is_dark(const qr_code *code, int x, int y);
/* Appends it, with its margin, as lines of half blocks that draw the light modules. Many scanners
 * cannot read a negative, so `coloured` makes a terminal show them white on black. */
void qr_write_text(const qr_code *code, bool coloured, byte_buffer *out);
