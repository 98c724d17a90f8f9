#include "server/recording/verifier/share_history.h"

#include "common/base/memory.h"

#include <stdlib.h>

static void note_proof(share_history *history, const throw_proof *proof)
{
    for (uint8_t i = 0; i < proof->challenge.witness_count; i++) {
        if (!proof->revealed[i])
            continue;
        history->shares = memory_reserve(history->shares, &history->capacity, history->count + 1,
                                         sizeof *history->shares);
        history->shares[history->count++] = load_u64(proof->shares[i].bytes);
    }
}

void share_history_note(share_history *history, const frame *input)
{
    for (uint32_t i = 0; i < input->command_count; i++)
        if (input->commands[i].kind == COMMAND_RELEASE && input->commands[i].proof)
            note_proof(history, input->commands[i].proof);
}

static int by_value(const void *left, const void *right)
{
    uint64_t a = load_u64(left), b = load_u64(right);
    return (a > b) - (a < b);
}

uint32_t share_history_repeats(const share_history *history)
{
    if (history->count == 0)
        return 0;
    uint64_t *sorted = memory_copy(history->shares, history->count * sizeof *sorted);
    qsort(sorted, history->count, sizeof *sorted, by_value);
    uint32_t repeats = 0;
    for (size_t i = 1; i < history->count; i++)
        repeats += sorted[i] == sorted[i - 1];
    free(sorted);
    return repeats;
}

void share_history_free(share_history *history)
{
    free(history->shares);
    *history = (share_history){0};
}
