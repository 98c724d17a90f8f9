/* How a room finds the evening that a crash cut short. A room that records keeps a small file, its
 * marker, in the data folder, and removes it when it closes. A marker whose recording is not locked
 * is thus that of a room that died.
 *
 *   room_marker_resume or room_marker_resume_file, if either is asked for
 *   room_marker_place, once the new recording is open
 *   room_marker_close, whether or not the room opened */
#pragma once

#include "common/platform/file.h"
#include "server/recording/resume.h"

/* In the data folder. */
#define ROOM_MARKER_FOLDER "open-rooms"
#define RECORDINGS_FOLDER "recordings"

typedef struct room_marker room_marker;

/* `port` is the one asked for. It tells apart rooms that share a folder. */
room_marker *room_marker_create(const char *data_folder, uint32_t port);
/* The recording that room_marker_resume would resume. It changes nothing. */
bool room_marker_find_unclosed(const char *data_folder, uint32_t port, char path[PATH_BYTES]);

/* Resumes the room that died, if there is one, and says so in the log. A recording that keeps
 * killing the room at the same tick is resumed by its games alone, and at last not at all. Returns
 * whether a room had died, even if `room` is left with no world and only the name of its evening.
 */
bool room_marker_resume(room_marker *marker, resumed_room *room);
/* Resumes that file, unless its room is still running. */
bool room_marker_resume_file(room_marker *marker, const char *path, resumed_room *room,
                             error_info *error);
/* The recording that was resumed, or NULL. */
const char *room_marker_resumed_path(const room_marker *marker);

/* From here on this is the folder's last room. `recording` is NULL for one that records nothing. */
void room_marker_place(room_marker *marker, const char *recording, const mrec_origin *origin);
void room_marker_close(room_marker *marker); /* frees it; accepts NULL */
