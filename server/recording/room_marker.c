#include "server/recording/room_marker.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"
#include "proto/recording/reader.h"
#include "server/recording/record_folder.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXACT_TRIES_MAX = 3, TRIES_MAX = 5, MARKER_LINES = 5 };

/* A marker holds these, one a line. */
typedef struct {
    char recording[PATH_BYTES];
    char earlier[PATH_BYTES]; /* that it resumed, in case it never reached the disk; or empty */
    uint32_t port;
    uint32_t tick;  /* where the evening was last resumed */
    uint32_t tries; /* how often from that same tick */
} marker_note;

struct room_marker {
    char folder[PATH_BYTES], recordings_folder[PATH_BYTES];
    char path[PATH_BYTES]; /* empty until it has one */
    uint32_t port;
    marker_note note;
    char resumed[PATH_BYTES];
    file_handle claim; /* on the recording of the room that died, so that no other room takes it */
    bool counted_try, placed;
};

room_marker *room_marker_create(const char *data_folder, uint32_t port)
{
    room_marker *marker = memory_zeroed(1, sizeof *marker);
    path_join(marker->folder, data_folder, ROOM_MARKER_FOLDER);
    path_join(marker->recordings_folder, data_folder, RECORDINGS_FOLDER);
    marker->port = port;
    marker->claim = -1;
    return marker;
}

static bool parse_count(const char *text, uint32_t *count)
{
    uint64_t value = 0;
    bool parsed = text_to_u64(text, &value) && value <= UINT32_MAX;
    *count = (uint32_t)value;
    return parsed;
}

static bool read_note(const char *path, marker_note *note)
{
    byte_buffer text = {0};
    error_info ignored;
    if (!text_ends_with_nocase(path, ".txt") ||
        !file_read(path, sizeof *note + 64, &text, &ignored))
        return false;
    char *lines[MARKER_LINES], *next = (char *)text.data;
    size_t count = 0;
    for (char *end; count < MARKER_LINES && next && (end = strchr(next, '\n')); next = end + 1) {
        *end = 0;
        lines[count++] = next;
    }
    bool read = count == MARKER_LINES && parse_count(lines[2], &note->port) &&
                parse_count(lines[3], &note->tick) && parse_count(lines[4], &note->tries);
    if (read) {
        snprintf(note->recording, PATH_BYTES, "%s", lines[0]);
        snprintf(note->earlier, PATH_BYTES, "%s", lines[1]);
    }
    bytes_free(&text);
    return read;
}

static void write_note(const room_marker *marker)
{
    const marker_note *note = &marker->note;
    byte_buffer text = {0};
    error_info error;
    bytes_printf(&text, "%s\n%s\n%u\n%u\n%u\n", note->recording, note->earlier, marker->port,
                 note->tick, note->tries);
    if (folder_make(marker->folder, &error) &&
        file_write(marker->path, text.data, text.size, FILE_SHARED, &error))
        record_sync_folder_of(marker->path);
    else
        log_warning("--auto-resume will not find this room: %s", error.message);
    bytes_free(&text);
}

/* A recording in the data folder is named from there, so that the folder can be moved. */
static void name_recording(const room_marker *marker, const char *path, char name[PATH_BYTES])
{
    char resolved[PATH_BYTES], inside[PATH_BYTES];
    if (path_resolve(resolved, path) != 0)
        text_copy(resolved, PATH_BYTES, path);
    bool is_inside = path_join(inside, marker->recordings_folder, path_name(path)) &&
                     path_resolve(inside, inside) == 0 && strcmp(inside, resolved) == 0;
    snprintf(name, PATH_BYTES, "%s", is_inside ? path_name(path) : resolved);
}

static void find_recording(const room_marker *marker, const char *name, char path[PATH_BYTES])
{
    if (path_root_length(name) > 0)
        snprintf(path, PATH_BYTES, "%s", name);
    else
        path_join(path, marker->recordings_folder, name);
}

/* False if a running room holds the recording. One that is gone leaves *file negative. */
static bool lock_recording(const char *path, file_lock_kind kind, file_handle *file)
{
    *file = file_open(path, FILE_OPEN_READ);
    if (*file < 0 || file_try_lock(*file, kind))
        return true;
    file_close(*file);
    *file = -1;
    return false;
}

static bool room_has_died(const room_marker *marker, const marker_note *note)
{
    char path[PATH_BYTES];
    file_handle file;
    find_recording(marker, note->recording, path);
    bool died = lock_recording(path, FILE_LOCK_SHARED, &file);
    file_close(file);
    return died;
}

typedef struct {
    room_marker *marker;
    bool same_port;
    uint64_t modified_ns;
} marker_search;

/* Of several, that of this port, and then the latest. */
static bool weigh_marker(void *context, const char *name)
{
    marker_search *search = context;
    room_marker *marker = search->marker;
    char path[PATH_BYTES];
    marker_note note;
    file_info info;
    if (!path_join(path, marker->folder, name) || !read_note(path, &note) ||
        file_stat(path, &info) != 0 || !room_has_died(marker, &note))
        return true;
    bool same_port = note.port == marker->port;
    if (same_port != search->same_port ? same_port : info.modified_ns >= search->modified_ns) {
        *search = (marker_search){marker, same_port, info.modified_ns};
        marker->note = note;
        memcpy(marker->path, path, PATH_BYTES);
    }
    return true;
}

static bool find_dead_room(room_marker *marker)
{
    char path[PATH_BYTES];
    int status = folder_list(marker->folder, weigh_marker, &(marker_search){marker});
    /* Releases that left no markers left only their recordings. */
    if (system_error_is_missing(status) &&
        record_folder_find_unclosed(marker->recordings_folder, path)) {
        name_recording(marker, path, marker->note.recording);
        path_join(marker->path, marker->folder, "unmarked.txt");
    }
    return marker->path[0];
}

typedef struct {
    bool closed; /* just before its marker could be removed */
    uint32_t last_tick;
    uint8_t evening[MREC_EVENING_BYTES];
} recording_outline;

/* From the headers alone, which is safe even for a file that kills whoever simulates it. */
static recording_outline outline_of(const char *path, const marker_note *note)
{
    error_info ignored;
    recording_outline outline = {.last_tick = note->tick};
    mrec_reader *reader = mrec_open(file_source_open(path, &ignored), MREC_QUICKLY, &ignored);
    if (!reader)
        return outline;
    outline.closed = reader->ending.kind == MREC_COMPLETE;
    if (reader->index.count > 0)
        outline.last_tick = reader->last_tick;
    memcpy(outline.evening, reader->head.origin.evening, MREC_EVENING_BYTES);
    mrec_close(reader);
    return outline;
}

bool room_marker_find_unclosed(const char *data_folder, uint32_t port, char path[PATH_BYTES])
{
    room_marker *marker = room_marker_create(data_folder, port);
    bool died = find_dead_room(marker);
    find_recording(marker, marker->note.recording, path);
    bool found = died && file_exists(path) && !outline_of(path, &marker->note).closed;
    room_marker_close(marker);
    return found;
}

static bool resume_claimed(room_marker *marker, const char *path, resume_mode mode,
                           resumed_room *room, error_info *error)
{
    if (!resume_room(path, mode, room, error))
        return false;
    /* The next recording names this one by its digest, so none of it may be lost from now on. */
    file_sync(marker->claim);
    snprintf(marker->resumed, PATH_BYTES, "%s", path);
    return true;
}

static void try_to_resume(room_marker *marker, const char *path, resumed_room *room)
{
    uint32_t tries = marker->note.tries;
    resume_mode mode = tries <= EXACT_TRIES_MAX ? RESUME_EXACTLY : RESUME_GAMES_ONLY;
    if (tries > TRIES_MAX) {
        log_warning("%s: the room died each of the %d times that it resumed here, so it starts "
                    "afresh. `moonroom-server replay --results` lists that evening's results",
                    path, TRIES_MAX);
        return;
    }
    if (mode == RESUME_GAMES_ONLY)
        log_warning("%s: the room keeps dying here, so only its games are resumed", path);
    error_info error;
    char earlier[PATH_BYTES];
    if (resume_claimed(marker, path, mode, room, &error))
        return;
    log_warning("cannot resume: %s", error.message);
    find_recording(marker, marker->note.earlier, earlier);
    if (marker->note.earlier[0] && !resume_claimed(marker, earlier, mode, room, &error))
        log_warning("cannot resume: %s", error.message);
}

bool room_marker_resume(room_marker *marker, resumed_room *room)
{
    char path[PATH_BYTES];
    marker_note *note = &marker->note;
    bool died = find_dead_room(marker);
    find_recording(marker, note->recording, path);
    if (died && !lock_recording(path, FILE_LOCK_EXCLUSIVE, &marker->claim))
        died = false;
    recording_outline dead = died ? outline_of(path, note) : (recording_outline){0};
    if (!died || dead.closed) {
        *note = (marker_note){0};
        if (!dead.closed)
            marker->path[0] = 0;
        return false;
    }
    note->tries = dead.last_tick == note->tick ? note->tries + 1 : 1;
    note->tick = dead.last_tick;
    write_note(marker);
    marker->counted_try = true;
    try_to_resume(marker, path, room);
    if (!room->world)
        memcpy(room->origin.evening, dead.evening, MREC_EVENING_BYTES);
    return true;
}

bool room_marker_resume_file(room_marker *marker, const char *path, resumed_room *room,
                             error_info *error)
{
    if (!lock_recording(path, FILE_LOCK_SHARED, &marker->claim))
        return error_set(error,
                         "%s: a running room is writing it, or has resumed it; stop that room "
                         "first, or resume a copy of the file",
                         path);
    return resume_claimed(marker, path, RESUME_EXACTLY, room, error);
}

const char *room_marker_resumed_path(const room_marker *marker)
{
    return marker->resumed[0] ? marker->resumed : NULL;
}

static bool forget_if_dead(void *context, const char *name)
{
    const room_marker *marker = context;
    char path[PATH_BYTES];
    marker_note note;
    if (path_join(path, marker->folder, name) && strcmp(path, marker->path) != 0 &&
        read_note(path, &note) && room_has_died(marker, &note))
        file_remove(path);
    return true;
}

void room_marker_place(room_marker *marker, const char *recording, const mrec_origin *origin)
{
    marker_note *note = &marker->note;
    char evening[2 * MREC_EVENING_BYTES + 1], name[sizeof evening + 4];
    bytes_to_hex(evening, origin->evening, MREC_EVENING_BYTES);
    snprintf(name, sizeof name, "%s.txt", evening);
    if (!marker->path[0])
        path_join(marker->path, marker->folder, name);
    marker->placed = true;
    note->earlier[0] = 0;
    if (marker->resumed[0])
        name_recording(marker, marker->resumed, note->earlier);
    else
        note->tries = 0;
    if (recording) {
        name_recording(marker, recording, note->recording);
        write_note(marker);
    } else {
        error_info ignored;
        folder_make(marker->folder, &ignored);
    }
    /* Rooms that died together each find their own. Any other room is a new start. */
    if (!marker->counted_try)
        folder_list(marker->folder, forget_if_dead, marker);
}

void room_marker_close(room_marker *marker)
{
    if (!marker)
        return;
    if (marker->placed) {
        file_remove(marker->path);
    } else if (marker->counted_try) {
        /* A port in use, or the like, is no fault of the recording's. */
        marker->note.tries--;
        write_note(marker);
    }
    file_close(marker->claim);
    free(marker);
}
