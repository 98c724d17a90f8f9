#include "common/qr/qr.h"

#include <qrencode.h>

bool qr_encode(const char *text, qr_code *out)
{
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    bool fits = code && code->width <= QR_SIZE_MAX;
    *out = (qr_code){.size = fits ? (uint32_t)code->width : 0};
    for (uint32_t i = 0; fits && i < out->size * out->size; i++)
        out->bits[i / 8] |= (code->data[i] & 1) << i % 8;
    QRcode_free(code);
    return fits;
}

bool qr_is_dark(const qr_code *code, int x, int y)
{
    int size = (int)code->size, at = y * size + x;
    return x >= 0 && y >= 0 && x < size && y < size && code->bits[at / 8] >> at % 8 & 1;
}

void qr_write_text(const qr_code *code, bool coloured, byte_buffer *out)
{
    static const char *const blocks[] = {"█", "▄", "▀", " "};
    int end = (int)code->size + QR_MARGIN;
    for (int y = -QR_MARGIN; y < end; y += 2) {
        bytes_printf(out, "%s", coloured ? "\033[97;40m" : "");
        for (int x = -QR_MARGIN; x < end; x++)
            bytes_printf(out, "%s",
                         blocks[qr_is_dark(code, x, y) + 2 * qr_is_dark(code, x, y + 1)]);
        bytes_printf(out, "%s\n", coloured ? "\033[0m" : "");
    }
}
