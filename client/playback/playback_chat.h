/* The last lines of chat before a place in a recording. */
#pragma once

#include "client/playback/playback.h"
#include "proto/recording/events.h"

/* Zero is empty. */
typedef struct {
    uint32_t count;
    room_event lines[PLAYBACK_CHAT_MAX]; /* oldest first */
} chat_window;

/* Ignores any event but chat and notices. */
void chat_window_add(chat_window *chat, const room_event *event);
/* Refills it with what was said before a checkpoint of the reader's index. */
void chat_window_rewind(chat_window *chat, mrec_reader *reader, const mrec_chunk *checkpoint);
