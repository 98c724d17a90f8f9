#include "common/base/memory.h"
#include "common/math/simd.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "common/platform/progress.h"
#include "server/cli/commands.h"
#include "server/cli/language.h"
#include "server/cli/recording_chain.h"
#include "server/cli/trace.h"
#include "server/recording/excerpt.h"
#include "server/recording/verifier/replay_summary.h"

#include <inttypes.h>

#define PROGRAM "moonroom-server replay"

typedef enum { RESULTS_JSON, RESULTS_CSV, RESULTS_BY_PERSON, RESULTS_BY_PRIZE } results_format;

typedef struct {
    bool json, trace, has_results, has_from, has_to;
    uint32_t results, language;
    const char *expect, *output;
    mrec_digest expected;
    double from_s, to_s;
} replay_flags;

static void run_file(replay *r, const replay_flags *flags)
{
    progress_bar bar = progress_start(r->verifier ? "Verifying" : "Reading");
    for (mrec_place place = replay_next(r); place != MREC_AT_END; place = replay_next(r)) {
        if (flags->trace && place == MREC_AT_TICK && replay_world(r))
            trace_print(stdout, replay_world(r));
        if (r->cursor.step == 1)
            progress_update(&bar, r->tick - r->reader->first_tick,
                            r->reader->last_tick - r->reader->first_tick);
    }
    progress_finish(&bar);
}

/* A file that was resumed is expected to have been cut short. */
static void report_ending(const replay *r, bool resumed)
{
    bool damaged = r->reader->ending.kind == MREC_DAMAGED;
    if (!damaged && (resumed || r->reader->ending.kind == MREC_COMPLETE))
        return;
    error_info ending;
    mrec_describe_ending(r->reader, r->tick, &ending);
    log_write(damaged ? LOG_ERROR : LOG_WARNING, "%s: %s", r->reader->source->name, ending.message);
}

static void report_verdict(const replay *r, const replay_flags *flags)
{
    const char *path = r->reader->source->name;
    if (r->verdict == REPLAY_OTHER_REVISION && flags->has_results)
        log_warning("%s: %s. These results are as recorded", path, r->why.message);
    else if (r->verdict == REPLAY_OTHER_REVISION)
        log_error("%s: %s. It still plays in moonroom-client, and --results still exports it", path,
                  r->why.message);
    else if (r->verdict == REPLAY_MISMATCH)
        log_error("%s: %s", path, r->why.message);
}

static replay run_chain(const recording_chain *chain, const replay_flags *flags)
{
    replay r = replay_start(chain->readers[0], NULL);
    for (uint32_t i = 0; i < chain->count; i++) {
        replay_verdict before = i > 0 ? r.verdict : REPLAY_AGREES;
        if (i > 0)
            replay_continue(&r, chain->readers[i]);
        run_file(&r, flags);
        report_ending(&r, i + 1 < chain->count);
        if (r.verdict != before)
            report_verdict(&r, flags);
    }
    return r;
}

static const char *remark_text(const cJSON *remark)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(remark, "text"));
}

static void warn_of_unproved(const replay *r)
{
    cJSON *remarks = replay_unproved_json(r);
    for (const cJSON *remark = remarks->child; remark; remark = remark->next)
        log_warning("%s: %s", r->reader->source->name, remark_text(remark));
    cJSON_Delete(remarks);
}

static void print_remarks(const char *heading, cJSON *remarks)
{
    for (const cJSON *remark = remarks->child; remark; remark = remark->next)
        language_print("%s: %s", heading, remark_text(remark));
    cJSON_Delete(remarks);
}

static void print_summary(const replay *r, const replay_flags *flags, bool as_expected)
{
    char clock[RESULTS_CLOCK_BYTES], digest[MREC_DIGEST_TEXT_BYTES];
    if (replay_world(r) && as_expected) {
        bool whole = replay_verified(r) && r->unproved_count == 0;
        const char *extent =
            r->reader->ending.kind == MREC_COMPLETE ? "Verified" : "Verified the first";
        language_print("%s %s of play on the %s path, to tick %u; the hash there is %016" PRIx64,
                       whole ? extent : "Only partly proved: simulated what it holds of",
                       results_clock(r->tick - results_first_tick(r->results), clock), simd_name(),
                       r->tick, world_hash(replay_world(r)));
        print_remarks("Not proved", replay_unproved_json(r));
        print_remarks("Caution", replay_cautions_json(r));
    }
    language_print("Digest: %s%s", mrec_digest_format(&r->digest, digest),
                   !flags->expect ? ""
                   : as_expected  ? ", as expected"
                                  : ", which is not the one expected");
}

static void print_results(const replay *r, const replay_flags *flags, const cJSON *summary)
{
    byte_buffer text = {0};
    if (flags->results == RESULTS_JSON) {
        cJSON *verdict = cJSON_CreateObject();
        const char *const keys[] = {"verified", "complete"};
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            cJSON_AddBoolToObject(verdict, keys[i], cJSON_IsTrue(json_member(summary, keys[i])));
        results_write_json(r->results, verdict, &text);
        cJSON_Delete(verdict);
    } else if (flags->results == RESULTS_CSV) {
        results_write_csv(r->results, &text);
    } else {
        prize_order order =
            flags->results == RESULTS_BY_PERSON ? PRIZES_BY_PERSON : PRIZES_BY_PRIZE;
        prize_list_write_csv(r->results,
                             &(prize_csv_options){order, flags->language == CLI_CHINESE}, &text);
    }
    fwrite(text.data, 1, text.size, stdout);
    bytes_free(&text);
    if (results_left_out(r->results) > 0)
        log_warning("only the first %d throws and %d games are listed", RESULTS_THROWS_MAX,
                    RESULTS_GAMES_MAX);
}

static bool check_digest(const replay *r, const replay_flags *flags, cJSON *summary)
{
    char digest[MREC_DIGEST_TEXT_BYTES];
    if (!flags->expect)
        return true;
    bool as_expected = mrec_digest_equal(&r->digest, &flags->expected);
    cJSON_AddBoolToObject(summary, "expected", as_expected);
    if (as_expected)
        return true;
    cJSON_ReplaceItemInObject(summary, "verified", cJSON_CreateFalse());
    log_error(
        "%s: its digest is %s, not the one expected: this is not the file that the room wrote",
        r->reader->source->name, mrec_digest_format(&r->digest, digest));
    return false;
}

static int verify(const recording_chain *chain, const replay_flags *flags)
{
    replay r = run_chain(chain, flags);
    cJSON *summary = replay_summary_json(&r);
    bool as_expected = check_digest(&r, flags, summary);
    if (flags->has_results)
        print_results(&r, flags, summary);
    if (flags->json || flags->trace || flags->has_results)
        warn_of_unproved(&r);
    else
        print_summary(&r, flags, as_expected);
    if (flags->json)
        json_print_line(stdout, summary);
    else
        cJSON_Delete(summary);

    bool damaged = r.earlier_damaged || r.reader->ending.kind == MREC_DAMAGED;
    bool only_unverified = r.verdict == REPLAY_OTHER_REVISION && flags->has_results;
    bool sound = as_expected && !damaged && (r.verdict == REPLAY_AGREES || only_unverified);
    replay_free(&r);
    return sound ? EXIT_DONE : EXIT_FAILED;
}

static uint32_t tick_at(const mrec_reader *reader, double time_s)
{
    return (uint32_t)MIN(reader->first_tick + round(time_s * TICK_HZ), reader->last_tick);
}

static int cut(mrec_reader *reader, const replay_flags *flags)
{
    error_info error;
    char clock[MREC_CLOCK_BYTES];
    uint32_t from = tick_at(reader, flags->from_s);
    uint32_t to = flags->has_to ? tick_at(reader, flags->to_s) : reader->last_tick;
    if (from >= to) {
        log_error("%s: that part holds nothing: the recording ends at %s", reader->source->name,
                  mrec_clock(reader, reader->last_tick, clock));
        return EXIT_FAILED;
    }
    if (!excerpt_write(reader, from, to, flags->output, &error))
        return error_report(&error);
    if (flags->json) {
        cJSON *line = cJSON_CreateObject();
        cJSON_AddNumberToObject(line, "from_tick", from);
        cJSON_AddNumberToObject(line, "to_tick", to);
        json_print_line(stdout, line);
    } else {
        log_info("wrote %s of play to %s", results_clock(to - from, clock), flags->output);
    }
    return EXIT_DONE;
}

/* NULL when the flags make sense together. */
static const char *misuse(replay_flags *flags, uint32_t files)
{
    if (flags->has_results && flags->trace)
        return "--results and --trace both fill standard output; choose one";
    if (flags->has_results && flags->results != RESULTS_JSON && flags->json)
        return "--json prints only JSON; use --results json";
    if (flags->expect && !bytes_from_hex(flags->expected.bytes, MREC_DIGEST_BYTES, flags->expect))
        return "--expect takes the digest that the room printed: 64 hex digits";
    if (!flags->output)
        return flags->has_from || flags->has_to ? "--from and --to cut a part out: add -o FILE"
                                                : NULL;
    if (flags->has_results || flags->trace || flags->expect || files > 1)
        return "-o cuts a part out of one file, and goes only with --from, --to and --json";
    return flags->has_to && flags->to_s <= flags->from_s ? "--to must be later than --from" : NULL;
}

int replay_command(int argc, char **argv)
{
    replay_flags flags = {.language = language_chosen()};
    const option options[] = {
        {"--json", NULL, "end with one line of JSON", .flag = &flags.json},
        {"--expect", "DIGEST", "fail unless this is the digest, which the room printed",
         .text = &flags.expect},
        {"--trace", NULL, "print what `sim` prints, for every tick", .flag = &flags.trace},
        {"--results", "FORM",
         "json or csv: every throw and standing; people or prizes: the prize list",
         .choice = &flags.results,
         .choices = (const char *const[]){"json", "csv", "people", "prizes", NULL},
         .given = &flags.has_results},
        {"--lang", "en|zh",
         "the language of the verdict and the prize list (default: the system's)",
         .choice = &flags.language, .choices = language_ids},
        {"--from", "TIME", "cut from here, in seconds or H:MM:SS (default: the start)",
         .time_s = &flags.from_s, .max = UINT32_MAX / TICK_HZ, .given = &flags.has_from},
        {"--to", "TIME", "cut up to here (default: the end)", .time_s = &flags.to_s,
         .max = UINT32_MAX / TICK_HZ, .given = &flags.has_to},
        {"-o", "OUT.mrec", "write that part as a recording of its own", .text = &flags.output},
        {0},
    };
    const command_line line = {
        .program = PROGRAM,
        .arguments = "FILE.mrec...",
        .summary =
            "Simulates a recording again, and checks that it tells the truth. For an evening\n"
            "that was resumed, name all of its files, in any order.",
        .examples = "moonroom-server replay evening.mrec --expect DIGEST\n"
                    "moonroom-server replay evening.mrec --results csv > winners.csv\n"
                    "moonroom-server replay evening.mrec --from 0:02:20 --to 0:02:30 -o throw.mrec",
        .options = options,
        .arguments_min = 1,
        .arguments_max = OPTIONS_ARGUMENTS_MAX,
    };
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    language_choose(flags.language);
    const char *mistake = misuse(&flags, parsed.count);
    if (mistake)
        return options_usage_error(PROGRAM, "%s", mistake);

    error_info error;
    recording_chain chain;
    if (!recording_chain_open(&chain, parsed.arguments, parsed.count, &error))
        return error_report(&error);
    int status = flags.output ? cut(chain.readers[0], &flags) : verify(&chain, &flags);
    recording_chain_close(&chain);
    return status;
}
