#include "server/recording/verifier/replay.h"

#include "common/math/simd.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "common/platform/progress.h"
#include "server/cli/commands.h"
#include "server/cli/results.h"
#include "server/cli/trace.h"

#include <inttypes.h>

typedef struct {
    const char *path;
    bool json, trace, has_results;
    uint32_t results;
} replay_flags;

static void run_to_end(replay *r, const replay_flags *flags, results *list)
{
    progress_bar bar = progress_start(r->verifier ? "Verifying" : "Reading");
    for (mrec_place place = replay_next(r); place != MREC_AT_END; place = replay_next(r)) {
        if (flags->trace && place == MREC_AT_TICK && replay_world(r))
            trace_print(stdout, replay_world(r));
        if (list)
            results_note(list, &r->cursor);
        if (r->cursor.step == 1)
            progress_update(&bar, r->tick - r->reader->first_tick,
                            r->reader->last_tick - r->reader->first_tick);
    }
    progress_finish(&bar);
}

static bool is_verified(const replay *r)
{
    return r->started && r->verdict == REPLAY_AGREES && r->reader->ending.kind != MREC_DAMAGED;
}

static bool is_complete(const replay *r)
{
    return r->reader->ending.kind == MREC_COMPLETE && r->gap_count == 0;
}

/* Logs all that is amiss, and returns the exit status. */
static int report_problems(const replay *r, const replay_flags *flags)
{
    for (size_t i = 0; i < r->gap_count; i++) {
        char from[MREC_CLOCK_BYTES], to[MREC_CLOCK_BYTES];
        replay_gap gap = r->gaps[i];
        log_warning("%s: there is a gap from tick %u (%s) to tick %u (%s), when the disk was full "
                    "or slow",
                    flags->path, gap.from_tick, mrec_clock(r->reader, gap.from_tick, from),
                    gap.to_tick, mrec_clock(r->reader, gap.to_tick, to));
    }

    bool damaged = r->reader->ending.kind == MREC_DAMAGED;
    if (r->reader->ending.kind != MREC_COMPLETE) {
        error_info ending;
        mrec_describe_ending(r->reader, r->tick, &ending);
        log_write(damaged ? LOG_ERROR : LOG_WARNING, "%s: %s", flags->path, ending.message);
    }

    bool only_unverified = r->verdict == REPLAY_OTHER_REVISION && flags->has_results;
    if (only_unverified)
        log_warning("%s: %s. These results are as recorded", flags->path, r->why.message);
    else if (r->verdict == REPLAY_OTHER_REVISION)
        log_error("%s: %s. It still plays in moonroom-client, and --results still exports it",
                  flags->path, r->why.message);
    else if (r->verdict == REPLAY_MISMATCH)
        log_error("%s: %s", flags->path, r->why.message);
    return damaged || (r->verdict != REPLAY_AGREES && !only_unverified) ? EXIT_FAILED : EXIT_DONE;
}

static void add_problems(cJSON *line, const replay *r)
{
    if (r->verdict != REPLAY_AGREES)
        cJSON_AddStringToObject(line, r->verdict == REPLAY_MISMATCH ? "mismatch" : "other_revision",
                                r->why.message);
    if (r->reader->ending.kind == MREC_DAMAGED)
        cJSON_AddNumberToObject(line, "damaged_at_byte", (double)r->reader->ending.offset);
    cJSON *gaps = r->gap_count > 0 ? cJSON_AddArrayToObject(line, "gaps") : NULL;
    for (size_t i = 0; i < r->gap_count; i++) {
        const double ticks[] = {r->gaps[i].from_tick, r->gaps[i].to_tick};
        cJSON_AddItemToArray(gaps, cJSON_CreateDoubleArray(ticks, 2));
    }
}

static void print_json_summary(const replay *r)
{
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "ticks", r->tick);
    if (replay_world(r))
        json_add_hash(line, "hash", world_hash(replay_world(r)));
    else
        cJSON_AddNullToObject(line, "hash");
    cJSON_AddBoolToObject(line, "verified", is_verified(r));
    cJSON_AddBoolToObject(line, "complete", is_complete(r));
    add_problems(line, r);
    json_print_line(stdout, line);
}

static void print_summary(const replay *r)
{
    char clock[MREC_CLOCK_BYTES];
    if (replay_world(r))
        printf("Verified %s%s of play on the %s path, to tick %u; the hash there is %016" PRIx64
               "\n",
               r->reader->ending.kind == MREC_COMPLETE ? "" : "the first ",
               mrec_clock(r->reader, r->tick, clock), simd_name(), r->tick,
               world_hash(replay_world(r)));
}

static int run(const replay_flags *flags)
{
    error_info error;
    mrec_reader *reader = mrec_open(file_source_open(flags->path, &error), MREC_THOROUGHLY, &error);
    if (!reader)
        return error_report(&error);
    replay r = replay_start(reader, NULL);
    results *list = flags->has_results ? results_begin(stdout, flags->results) : NULL;
    run_to_end(&r, flags, list);
    if (list)
        results_end(list, is_verified(&r), is_complete(&r));

    int status = report_problems(&r, flags);
    if (flags->json)
        print_json_summary(&r);
    else if (!flags->trace && !list)
        print_summary(&r);
    replay_free(&r);
    mrec_close(reader);
    return status;
}

int replay_command(int argc, char **argv)
{
    replay_flags flags = {0};
    const option options[] = {
        {"--json", NULL, "end with one line of JSON", .flag = &flags.json},
        {"--trace", NULL, "print what `sim` prints, for every tick", .flag = &flags.trace},
        {"--results", "json|csv", "list every throw, and the standings", .choice = &flags.results,
         .choices = results_format_ids, .given = &flags.has_results},
        {0},
    };
    const command_line line = {
        .program = "moonroom-server replay",
        .arguments = "FILE.mrec",
        .summary = "Simulates a recording again, and checks that it tells the truth.",
        .examples = "moonroom-server replay evening.mrec\n"
                    "moonroom-server replay evening.mrec --results csv > winners.csv",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    if (flags.has_results && flags.trace)
        return options_usage_error(line.program, "--results and --trace both fill standard output; "
                                                 "choose one");
    if (flags.has_results && flags.results == RESULTS_CSV && flags.json)
        return options_usage_error(line.program, "--json prints only JSON; use --results json");
    flags.path = parsed.arguments[0];
    return run(&flags);
}
