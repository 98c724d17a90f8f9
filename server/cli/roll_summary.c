#include "server/cli/roll_summary.h"

#include <inttypes.h>

void roll_summary_add(roll_summary *summary, const dice_report *result, uint32_t ticks,
                      rank_table table)
{
    summary->throws++;
    summary->outcomes[result->outcome]++;
    summary->by_taps[result->taps]++;
    summary->by_ticks[ticks]++;
    if (result->outcome == THROW_SCORED)
        dice_tally_add(&summary->scored, result->faces, table);
}

static void print_heading(FILE *out, const char *what, const char *counted, const char *more)
{
    fprintf(out, "%-12s %10s %9s%s\n", what, counted, "Share", more);
}

static void print_share(FILE *out, const char *name, uint64_t count, uint64_t total)
{
    fprintf(out, "%-12s %10" PRIu64 " %8.3f%%", name, count, 100.0 * (double)count / (double)total);
}

static void print_outcomes(const roll_summary *summary, FILE *out)
{
    print_heading(out, "Outcome", "Throws", "");
    for (int outcome = 0; outcome < THROW_VOID; outcome++) {
        print_share(out, throw_outcome_ids[outcome], summary->outcomes[outcome], summary->throws);
        fputc('\n', out);
    }
    uint64_t tapped = summary->throws - summary->by_taps[0];
    print_share(out, "needed a tap", tapped, summary->throws);
    fprintf(out, "  (one %" PRIu64 ", two %" PRIu64 ", three %" PRIu64 ")\n", summary->by_taps[1],
            summary->by_taps[2], summary->by_taps[3]);
}

/* The time within which that many thousandths of the throws ended. */
static double seconds_for(const roll_summary *summary, uint64_t thousandths)
{
    uint32_t ticks = 0;
    for (uint64_t ended = 0; ended * 1000 < summary->throws * thousandths;)
        ended += summary->by_ticks[++ticks];
    return (double)ticks / TICK_HZ;
}

static void print_faces(const roll_summary *summary, FILE *out)
{
    uint64_t dice = summary->outcomes[THROW_SCORED] * DICE_COUNT;
    chi_square test = dice_tally_test_faces(&summary->scored);
    print_heading(out, "Face", "Dice", "");
    for (uint32_t face = 0; face < FACE_COUNT; face++) {
        print_share(out, (const char[]){(char)('1' + face), 0},
                    dice_tally_face(&summary->scored, face), dice);
        fputc('\n', out);
    }
    if (test.freedom > 0)
        fprintf(out,
                "Chi-square %.2f (5 degrees of freedom: fair dice exceed 20.5 once in 1,000)\n",
                test.value);
}

static void print_ranks(const roll_summary *summary, rank_table table, FILE *out)
{
    uint32_t rolls[RANK_COUNT];
    rank_count_rolls(table, rolls);
    print_heading(out, "Rank", "Throws", "     Exact");
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        if (rolls[rank] == 0)
            continue;
        print_share(out, rank_ids[rank], summary->scored.ranks[rank],
                    summary->outcomes[THROW_SCORED]);
        fprintf(out, " %8.3f%%  %s\n", 100.0 * rolls[rank] / ORDERED_ROLLS,
                rank_chinese_name((bobing_rank)rank, table));
    }
}

void roll_summary_print(const roll_summary *summary, rank_table table, FILE *out)
{
    print_outcomes(summary, out);
    fprintf(out,
            "\nTime: median %.2f s, 90%% within %.2f s, 99.9%% within %.2f s, longest %.2f s\n",
            seconds_for(summary, 500), seconds_for(summary, 900), seconds_for(summary, 999),
            seconds_for(summary, 1000));
    if (summary->outcomes[THROW_SCORED] == 0)
        return;
    fputc('\n', out);
    print_faces(summary, out);
    fputc('\n', out);
    print_ranks(summary, table, out);
}
