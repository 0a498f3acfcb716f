/* What release 0.2 added to the C interface: offsets, sizes, constants and the types of functions.
 */
#include <cine/lua.h>
#include <cine/story.h>

#define IS(constant, value) _Static_assert((constant) == (value), #constant)
#define SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes), #type)
#define GROWS(type, bytes) _Static_assert(sizeof(type) >= (bytes), #type)
#define AT(type, member, offset, bytes)                                                       \
  _Static_assert(offsetof(type, member) == (offset) && sizeof(((type*)0)->member) == (bytes), \
                 #type "." #member)

#if UINTPTR_MAX == UINT64_MAX
SIZE(cine_presence, 80);
AT(cine_presence, id, 0, 8);
AT(cine_presence, entity, 8, 8);
AT(cine_presence, stance, 16, 56);
AT(cine_presence, absent, 72, 1);

SIZE(cine_cast, 16);
AT(cine_cast, members, 0, 8);
AT(cine_cast, count, 8, 4);

GROWS(cine_world, 72);
AT(cine_world, sweep_between, 56, 8);
AT(cine_world, cast, 64, 8);

SIZE(cine_camera_order, 128);
AT(cine_camera_order, level, 112, 1);

GROWS(cine_event, 256);
AT(cine_event, as.flag.computed, 137, 1);
AT(cine_event, as.variable.name, 120, 8);
AT(cine_event, as.variable.kind, 128, 4);
AT(cine_event, as.variable.number, 136, 8);
AT(cine_event, as.variable.text, 144, 8);
AT(cine_event, as.function.name, 120, 8);
AT(cine_event, as.function.arguments, 128, 4);
AT(cine_event, as.function.gives, 132, 4);
AT(cine_event, as.call.asset, 120, 8);
AT(cine_event, as.call.entry, 128, 8);
AT(cine_event, as.command.text, 120, 8);

GROWS(cine_frame, 336);
AT(cine_frame, last_cut, 320, 8);
AT(cine_frame, cut, 328, 1);

GROWS(cine_output, 112);
AT(cine_output, last_cut, 104, 8);

GROWS(cine_variable_info, 48);
AT(cine_variable_info, size, 0, 4);
AT(cine_variable_info, type, 4, 4);
AT(cine_variable_info, owner, 8, 4);
AT(cine_variable_info, name, 16, 8);
AT(cine_variable_info, min, 24, 8);
AT(cine_variable_info, max, 32, 8);
AT(cine_variable_info, members, 40, 8);

GROWS(cine_text_info, 32);
AT(cine_text_info, size, 0, 4);
AT(cine_text_info, text, 8, 8);
AT(cine_text_info, tags, 16, 8);
AT(cine_text_info, spans, 24, 4);
AT(cine_text_info, inserts, 28, 4);

GROWS(cine_span, 40);
AT(cine_span, size, 0, 4);
AT(cine_span, name, 8, 8);
AT(cine_span, start, 16, 4);
AT(cine_span, length, 20, 4);
AT(cine_span, start_byte, 24, 4);
AT(cine_span, size_bytes, 28, 4);
AT(cine_span, properties, 32, 8);

GROWS(cine_insert, 16);
AT(cine_insert, size, 0, 4);
AT(cine_insert, is_engine_tag, 4, 1);
AT(cine_insert, start_byte, 8, 4);
AT(cine_insert, size_bytes, 12, 4);

GROWS(cine_entry_info, 40);
AT(cine_entry_info, size, 0, 4);
AT(cine_entry_info, name, 8, 8);
AT(cine_entry_info, shortest, 16, 8);
AT(cine_entry_info, longest, 24, 8);
AT(cine_entry_info, exact, 32, 1);

SIZE(cine_need, 16);
AT(cine_need, kind, 0, 4);
AT(cine_need, name, 8, 8);

GROWS(cine_lua_host, 128);
AT(cine_lua_host, store, 120, 8);
#endif

IS(CINE_ERROR_CONFLICT, 12);
IS(CINE_EVENT_CALL, 7);
IS(CINE_EVENT_RETURN, 8);
IS(CINE_EVENT_COMMAND, 14);
IS(CINE_EVENT_EMPTY_CHOICE, 36);
IS(CINE_EVENT_SET, 62);
IS(CINE_EVENT_FUNCTION, 63);
IS(CINE_TYPE_BOOL, 0);
IS(CINE_TYPE_INT, 1);
IS(CINE_TYPE_NUMBER, 2);
IS(CINE_TYPE_TEXT, 3);
IS(CINE_OWNER_STORY, 0);
IS(CINE_OWNER_GAME, 1);
IS(CINE_OWNER_HIDDEN, 2);
IS(CINE_TEXT_MAIN, -1);
IS(CINE_TEXT_SPEAKER, -2);
IS(CINE_NEED_CLIP, 0);
IS(CINE_NEED_SOUND, 1);
IS(CINE_NEED_MUSIC, 2);
IS(CINE_NEED_RECORDING, 3);
IS(CINE_NEED_EFFECT, 4);
IS(CINE_NEED_PORTRAIT, 5);
IS(CINE_NEED_SCENE, 6);
IS(CINE_NEVER, INT64_MAX);
IS(CINE_MAX_TEXT, 255);
IS(CINE_MAX_CALL_DEPTH, 8);
IS(CINE_MAX_COMMAND, 1023);

SIZE(cine_type, 4);
SIZE(cine_owner, 4);
SIZE(cine_text_id, 4);
SIZE(cine_need_kind, 4);

size_t (*const keeps_store_size)(const cine_pack*) = cine_store_size;
cine_status (*const keeps_store_create)(void*, size_t, cine_store**) = cine_store_create;
cine_status (*const keeps_store_add)(cine_store*, const cine_pack*) = cine_store_add;
cine_status (*const keeps_store_reset)(cine_store*, uint64_t) = cine_store_reset;
uint64_t (*const keeps_store_seed)(const cine_store*) = cine_store_seed;
cine_status (*const keeps_store_set_seed)(cine_store*, uint64_t) = cine_store_set_seed;
cine_status (*const keeps_store_get)(const cine_store*, const char*, cine_value*) = cine_store_get;
cine_status (*const keeps_store_set)(cine_store*, const char*, const cine_value*) = cine_store_set;
cine_status (*const keeps_store_variable)(const cine_store*, uint32_t,
                                          cine_variable_info*) = cine_store_variable;
cine_status (*const keeps_store_save)(const cine_store*, void*, size_t, size_t*) = cine_store_save;
cine_status (*const keeps_store_restore)(cine_store*, const void*, size_t, const char**, uint32_t,
                                         uint32_t*) = cine_store_restore;
cine_status (*const keeps_player_use_store)(cine_player*, cine_store*) = cine_player_use_store;
cine_status (*const keeps_player_variable)(const cine_player*, const char*,
                                           cine_value*) = cine_player_variable;
cine_status (*const keeps_player_answer_value)(cine_player*, cine_token, const char*,
                                               const cine_value*) = cine_player_answer_value;
cine_status (*const keeps_player_argument)(const cine_player*, uint32_t,
                                           cine_value*) = cine_player_argument;
cine_status (*const keeps_player_give)(cine_player*, const cine_value*) = cine_player_give;
cine_status (*const keeps_player_function)(const cine_player*, cine_event*) = cine_player_function;
cine_status (*const keeps_command_word)(const char*, uint32_t, char*, size_t) = cine_command_word;
cine_status (*const keeps_player_text)(const cine_player*, cine_text_id,
                                       cine_text_info*) = cine_player_text;
cine_status (*const keeps_player_span)(const cine_player*, cine_text_id, uint32_t,
                                       cine_span*) = cine_player_span;
cine_status (*const keeps_player_insert)(const cine_player*, cine_text_id, uint32_t,
                                         cine_insert*) = cine_player_insert;
const cine_asset* (*const keeps_player_current_asset)(const cine_player*) =
    cine_player_current_asset;
const cine_asset* (*const keeps_asset_callee)(const cine_asset*, uint32_t) = cine_asset_callee;
cine_status (*const keeps_asset_describe_entry)(const cine_asset*, uint32_t,
                                                cine_entry_info*) = cine_asset_describe_entry;
const char* (*const keeps_asset_language)(const cine_asset*) = cine_asset_language;
const cine_asset* (*const keeps_asset_translation)(const cine_asset*,
                                                   uint32_t) = cine_asset_translation;
const cine_asset* (*const keeps_asset_in_language)(const cine_asset*,
                                                   const char*) = cine_asset_in_language;
cine_status (*const keeps_player_set_language)(cine_player*,
                                               const char*) = cine_player_set_language;
cine_status (*const keeps_asset_needs)(const cine_asset*, cine_need*, uint32_t,
                                       uint32_t*) = cine_asset_needs;
cine_status (*const keeps_lua_set_store)(struct lua_State*, cine_store*) = cine_lua_set_store;

_Static_assert(_Generic(((cine_world*)0)->sweep_between,
               double (*)(void*, const cine_vec3*, const cine_vec3*, double, cine_time): 1,
               default: 0),
               "cine_world.sweep_between");
