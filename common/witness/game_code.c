#include "common/witness/game_code.h"

#include "common/model/event.h"

#include <sodium.h>

void game_code_add(game_code *code, const throw_result *result)
{
    uint8_t bytes[EVENT_BYTES_MAX];
    wire out = wire_writer(bytes, sizeof bytes);
    throw_result_serialize(&out, (throw_result *)result);
    game_code before = *code;
    crypto_generichash(code->hash, sizeof code->hash, bytes, wire_size(&out), before.hash,
                       sizeof before.hash);
}

void game_code_format(const game_code *code, char text[GAME_CODE_TEXT_BYTES])
{
    uint64_t number = 0;
    for (int i = 0; i < 8; i++)
        number = number << 8 | code->hash[i];
    for (int i = 0; i < GAME_CODE_TEXT_BYTES - 1; i++) {
        bool dash = i % 5 == 4;
        text[i] = (char)(dash ? '-' : '0' + number % 10);
        number /= dash ? 1 : 10;
    }
    text[GAME_CODE_TEXT_BYTES - 1] = 0;
}
