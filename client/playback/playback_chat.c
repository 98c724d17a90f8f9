#include "client/playback/playback_chat.h"

void chat_window_add(chat_window *chat, const room_event *event)
{
    if (mrec_event_sort(event) != MREC_HAS_CHAT)
        return;
    if (chat->count == PLAYBACK_CHAT_MAX)
        memmove(chat->lines, chat->lines + 1, --chat->count * sizeof chat->lines[0]);
    chat->lines[chat->count++] = *event;
}

void chat_window_rewind(chat_window *chat, mrec_reader *reader, const mrec_chunk *checkpoint)
{
    mrec_event_list said = {0};
    uint32_t room_left = PLAYBACK_CHAT_MAX;
    for (const mrec_chunk *entry = checkpoint; entry > reader->index.entries && room_left > 0;) {
        entry--;
        if (!(entry->flags & MREC_HAS_CHAT) ||
            !mrec_events_read(reader, entry->offset, MREC_HAS_CHAT, &said))
            continue;
        while (said.count > 0 && room_left > 0)
            chat->lines[--room_left] = said.items[--said.count];
    }
    mrec_event_list_free(&said);
    chat->count = PLAYBACK_CHAT_MAX - room_left;
    memmove(chat->lines, chat->lines + room_left, chat->count * sizeof chat->lines[0]);
}
