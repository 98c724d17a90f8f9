#include "common/base/memory.h"
#include "common/dice/dice.h"
#include "common/platform/background_job.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/progress.h"
#include "server/cli/commands.h"
#include "server/cli/dice_tally.h"
#include "server/cli/settings.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum { STRENGTHS_MAX = 32, THROWS_MAX = 1000000000, TEST_COUNT = 4 };

typedef struct {
    settings_flags settings;
    uint32_t count, strengths, witnesses;
    bool json;
} fairness_flags;

/* The throws at one strength, which have a thread to themselves. */
typedef struct {
    const room_settings *settings;
    throw_source source;
    uint8_t number, witnesses;
    uint16_t strength;
    uint32_t count;

    background_job job;
    atomic_uint thrown;
    dice_tally tally;
} throw_series;

/* The seed is made as a room makes it, with the generator standing in for each witness's device. */
static throw_origin witnessed_origin(const throw_series *series, uint32_t serial)
{
    throw_announcement announced = {series->number, serial, .strength = series->strength};
    throw_proof proof = {{announced, .room_share = throw_source_share(&series->source, &announced),
                          .witness_count = series->witnesses}};
    for (uint8_t i = 0; i < series->witnesses; i++) {
        throw_source device = series->source;
        device.key[0] ^= i + 1;
        proof.shares[i] = throw_source_share(&device, &announced);
        proof.revealed[i] = true;
        proof.challenge.witnesses[i] = (witness_entry){i, true, witness_commit(&proof.shares[i])};
    }
    throw_origin origin;
    bool sound = throw_proof_origin(&proof, &origin);
    assert(sound && origin.witness_count == series->witnesses);
    (void)sound;
    return origin;
}

static void throw_all(void *context)
{
    throw_series *series = context;
    const world_config *config = &series->settings->world;
    table_prop *table = table_create(config->dice.size_m, BOWL_TABLE);
    bowl_site site = table_site(table, (v3){0});
    dice_solver *solver = dice_solver_create(&config->dice);
    dice_solver_set_bowl(solver, &site, NULL, table);
    for (; series->thrown < series->count; series->thrown++) {
        throw_origin origin = witnessed_origin(series, series->thrown + 1);
        dice_state state;
        dice_report report = {0};
        dice_throw(solver, &state, origin.strength, origin.seed);
        while (!report.finished)
            dice_step(solver, &state, &report);
        if (report.outcome == THROW_SCORED)
            dice_tally_add(&series->tally, report.faces, config->evening.rules.ranks);
    }
    dice_solver_destroy(solver);
    table_destroy(table);
}

static void wait_for_all(throw_series *all, const fairness_flags *flags)
{
    progress_bar bar = progress_start("Throwing");
    for (uint32_t thrown = 0; thrown < flags->count; clock_sleep_ms(50)) {
        thrown = 0;
        for (uint32_t i = 0; i < flags->strengths; i++)
            thrown += all[i].thrown;
        progress_update(&bar, thrown, flags->count);
    }
    progress_finish(&bar);
    for (uint32_t i = 0; i < flags->strengths; i++)
        background_job_wait(&all[i].job);
}

typedef struct {
    double strength; /* NAN for all of them */
    uint32_t throws;
    uint64_t scored;
    chi_square tests[TEST_COUNT];
} report_row;

static report_row test_tally(double strength, uint32_t throws, const dice_tally *tally,
                             rank_table table)
{
    return (report_row){strength,
                        throws,
                        tally->throws,
                        {dice_tally_test_faces(tally), dice_tally_test_each_die(tally),
                         dice_tally_test_pairs(tally), dice_tally_test_ranks(tally, table)}};
}

static void print_json(const report_row *row)
{
    const char *const keys[TEST_COUNT] = {"faces", "each_die", "pairs", "ranks"};
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "strength", row->strength); /* NAN prints as null */
    cJSON_AddNumberToObject(line, "throws", row->throws);
    cJSON_AddNumberToObject(line, "scored", (double)row->scored);
    for (int i = 0; i < TEST_COUNT; i++) {
        if (row->tests[i].freedom == 0) {
            cJSON_AddNullToObject(line, keys[i]);
            continue;
        }
        cJSON *test = cJSON_AddObjectToObject(line, keys[i]);
        json_add_float(test, "chi_square", (float)row->tests[i].value);
        cJSON_AddNumberToObject(test, "degrees_of_freedom", row->tests[i].freedom);
        json_add_float(test, "p", (float)chi_square_p(row->tests[i]));
    }
    json_print_line(stdout, line);
}

static void print_text(const report_row *row)
{
    char cell[64];
    snprintf(cell, sizeof cell, "%.2f", row->strength);
    printf("%-8s %10u %10" PRIu64, isnan(row->strength) ? "All" : cell, row->throws, row->scored);
    for (const chi_square *test = row->tests; test < row->tests + TEST_COUNT; test++) {
        snprintf(cell, sizeof cell, "%.1f (%u) p=%.3f", test->value, test->freedom,
                 chi_square_p(*test));
        printf(" %20s", test->freedom ? cell : "too few throws");
    }
    putchar('\n');
}

static void report(const throw_series *all, const fairness_flags *flags, rank_table table)
{
    void (*print)(const report_row *row) = flags->json ? print_json : print_text;
    if (!flags->json)
        printf("%-8s %10s %10s %20s %20s %20s %20s\n", "Strength", "Throws", "Scored", "Faces",
               "Each die", "Pairs of dice", "Ranks");
    dice_tally whole = {0};
    for (const throw_series *series = all; series < all + flags->strengths; series++) {
        double strength = round(100.0 * series->strength / STRENGTH_FULL) / 100;
        report_row row = test_tally(strength, series->count, &series->tally, table);
        print(&row);
        dice_tally_merge(&whole, &series->tally);
    }
    report_row row = test_tally(NAN, flags->count, &whole, table);
    print(&row);
    if (!flags->json)
        puts("\nEach cell is chi-square, its degrees of freedom, and how often fair dice exceed "
             "it.");
}

static void run(const fairness_flags *flags, const room_settings *settings)
{
    throw_series *all = memory_zeroed(flags->strengths, sizeof *all);
    throw_source source = settings_throw_source(settings);
    for (uint32_t i = 0; i < flags->strengths; i++) {
        all[i] = (throw_series){.settings = settings,
                                .source = source,
                                .number = (uint8_t)i,
                                .witnesses = (uint8_t)flags->witnesses,
                                .strength = (uint16_t)(STRENGTH_FULL * i / (flags->strengths - 1)),
                                .count = flags->count / flags->strengths +
                                         (i < flags->count % flags->strengths)};
        background_job_start(&all[i].job, throw_all, &all[i], false);
    }
    wait_for_all(all, flags);
    report(all, flags, settings->world.evening.rules.ranks);
    free(all);
}

int fairness_command(int argc, char **argv)
{
    fairness_flags flags = {.count = 10000, .strengths = 5, .witnesses = 3};
    const option options[] = {
        {"--count", "N", "how many throws in all (default: 10,000)", .count = &flags.count,
         .min = 1, .max = THROWS_MAX},
        {"--strengths", "N", "how many, from the weakest to the strongest (default: 5)",
         .count = &flags.strengths, .min = 2, .max = STRENGTHS_MAX},
        {"--witnesses", "N", "how many shares go into each seed, besides the room's (default: 3)",
         .count = &flags.witnesses, .max = WITNESSES_MAX},
        {"--json", NULL, "print a JSON object a strength, and one for all", .flag = &flags.json},
        SETTINGS_OPTIONS(flags.settings),
        {0},
    };
    const command_line line = {
        .program = "moonroom-server fairness",
        .summary = "Throws dice from witnessed seeds, as a room does, and tests the faces, the\n"
                   "pairs of dice and the ranks against those of fair dice.",
        .examples = "moonroom-server fairness\n"
                    "moonroom-server fairness --count 1000000 --seed 1",
        .options = options,
    };
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    room_settings settings;
    error_info error;
    if (!settings_load(&flags.settings, &settings, &error))
        return error_report(&error);
    run(&flags, &settings);
    return EXIT_DONE;
}
