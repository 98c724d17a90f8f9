#include "server/recording/verifier/replay_summary.h"

#include <stdarg.h>

typedef struct {
    uint32_t throws, carried;
    uint32_t predictable, unwitnessed, passed_over, voided; /* of those not carried */
} throw_counts;

static throw_counts count_throws(const results *list)
{
    throw_counts counts = {0};
    const results_throw *throws = results_throws(list, &counts.throws);
    for (uint32_t i = 0; i < counts.throws; i++) {
        const throw_origin *origin = &throws[i].result.origin;
        counts.carried += throws[i].carried;
        if (throws[i].carried)
            continue;
        bool voided = throws[i].result.outcome == THROW_VOID;
        counts.predictable += origin->predictable;
        counts.unwitnessed += !voided && !origin->predictable && origin->witness_count == 0;
        counts.passed_over += origin->passed_over_count;
        counts.voided += voided;
    }
    return counts;
}

bool replay_verified(const replay *r)
{
    return r->started && r->verdict == REPLAY_AGREES && r->reader->ending.kind != MREC_DAMAGED &&
           !r->earlier_damaged;
}

bool replay_complete(const replay *r)
{
    bool carries = r->starts_with_games || count_throws(r->results).carried > 0;
    for (size_t i = 0; i < r->unproved_count; i++)
        if (r->unproved[i].kind != UNPROVED_RESUMED || carries)
            return false;
    return r->reader->ending.kind == MREC_COMPLETE;
}

static void add_remark(cJSON *list, const char *kind, const char *format, ...) PRINTF_LIKE(3, 4);

static void add_remark(cJSON *list, const char *kind, const char *format, ...)
{
    char text[256];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    cJSON *remark = cJSON_CreateObject();
    cJSON_AddStringToObject(remark, "kind", kind);
    cJSON_AddStringToObject(remark, "text", text);
    cJSON_AddItemToArray(list, remark);
}

static void add_unproved(cJSON *list, const replay *r, replay_unproved part)
{
    char from[RESULTS_CLOCK_BYTES], to[RESULTS_CLOCK_BYTES];
    uint32_t first = results_first_tick(r->results);
    if (part.kind == UNPROVED_GAP)
        add_remark(list, "gap",
                   "there is a gap from tick %u (%s) to tick %u (%s), as when the disk is full or "
                   "slow, and the state after it is taken on trust",
                   part.from_tick, results_clock(part.from_tick - first, from), part.to_tick,
                   results_clock(part.to_tick - first, to));
    else if (part.kind == UNPROVED_RESUMED)
        add_remark(list, "resumed",
                   "it resumes an earlier recording at tick %u, and the state there is taken on "
                   "trust; name the earlier files too, to check it",
                   part.to_tick);
    else if (part.kind == UNPROVED_START)
        add_remark(list, "start",
                   "it starts in mid-evening, at tick %u, and the state there is taken on trust: "
                   "it was resumed, or its beginning was cut off",
                   part.to_tick);
    else if (part.kind == UNPROVED_EXCERPT)
        add_remark(
            list, "excerpt",
            "it is a part cut out of a longer recording; the state at its start, tick %u, is "
            "taken on trust, and it says nothing of what came after",
            part.to_tick);
    else if (part.kind == UNPROVED_JUMP)
        add_remark(list, "jump",
                   "one file reaches tick %u, and the next starts at tick %u from another state, "
                   "which is taken on trust",
                   part.from_tick, part.to_tick);
    else
        add_remark(list, "throws_missing", "the standings rest on throws that are not listed");
}

cJSON *replay_unproved_json(const replay *r)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < r->unproved_count; i++)
        add_unproved(list, r, r->unproved[i]);
    throw_counts counts = count_throws(r->results);
    if (counts.carried > 0)
        add_remark(list, "carried",
                   "%u of the %u throws are carried results: listed, but not simulated again",
                   counts.carried, counts.throws);
    return list;
}

cJSON *replay_cautions_json(const replay *r)
{
    cJSON *list = cJSON_CreateArray();
    throw_counts counts = count_throws(r->results);
    uint32_t repeats = share_history_repeats(&r->shares);
    if (r->has_version_1)
        add_remark(list, "version_1",
                   "it is a version 1 recording: no room printed its digest, so nothing shows that "
                   "this is the file that the room wrote");
    if (counts.predictable > 0)
        add_remark(
            list, "predictable",
            "%u throws were made in a room with a seed, so whoever knew it could foresee them",
            counts.predictable);
    if (counts.unwitnessed > 0)
        add_remark(list, "unwitnessed",
                   "%u of the %u throws had no witness, so the host alone chose their seeds",
                   counts.unwitnessed, counts.throws - counts.carried);
    if (counts.passed_over > 0)
        add_remark(list, "passed_over", "a witness's share was left out %u times",
                   counts.passed_over);
    if (counts.voided > 0)
        add_remark(list, "voided", "%u throws were voided", counts.voided);
    if (repeats > 0)
        add_remark(list, "share_reused",
                   "a witness's share was used again %u times, when the room already knew it",
                   repeats);
    return list;
}

static void add_if_any(cJSON *line, const char *key, cJSON *list)
{
    if (list->child)
        cJSON_AddItemToObject(line, key, list);
    else
        cJSON_Delete(list);
}

static cJSON *gaps_json(const replay *r)
{
    cJSON *gaps = cJSON_CreateArray();
    for (size_t i = 0; i < r->unproved_count; i++) {
        const double ticks[] = {r->unproved[i].from_tick, r->unproved[i].to_tick};
        if (r->unproved[i].kind == UNPROVED_GAP)
            cJSON_AddItemToArray(gaps, cJSON_CreateDoubleArray(ticks, 2));
    }
    return gaps;
}

cJSON *replay_summary_json(const replay *r)
{
    char digest[MREC_DIGEST_TEXT_BYTES];
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "ticks", r->tick);
    if (replay_world(r))
        json_add_hash(line, "hash", world_hash(replay_world(r)));
    else
        cJSON_AddNullToObject(line, "hash");
    cJSON_AddBoolToObject(line, "verified", replay_verified(r));
    cJSON_AddBoolToObject(line, "complete", replay_complete(r));
    cJSON_AddStringToObject(line, "digest", mrec_digest_format(&r->digest, digest));
    if (r->verdict != REPLAY_AGREES)
        cJSON_AddStringToObject(line, r->verdict == REPLAY_MISMATCH ? "mismatch" : "other_revision",
                                r->why.message);
    if (r->reader->ending.kind == MREC_DAMAGED)
        cJSON_AddNumberToObject(line, "damaged_at_byte", (double)r->reader->ending.offset);
    add_if_any(line, "gaps", gaps_json(r));
    add_if_any(line, "unproved", replay_unproved_json(r));
    add_if_any(line, "cautions", replay_cautions_json(r));
    return line;
}
