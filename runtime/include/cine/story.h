/* cine's story language: variables and their store, the game's functions, marked-up text,
 * assets that play others, and languages. C99. The conventions of <cine/cine.h> hold here too.
 *
 *     size_t size = cine_store_size(pack);
 *     cine_store_create(malloc(size), size, &store);
 *     cine_store_add(store, pack);
 *     cine_store_reset(store, seed);           // a new game; or cine_store_restore
 *     cine_player_use_store(player, store);    // before the play starts
 *
 * A host that calls none of this still plays any content. Each play then begins with the variables
 * at their start values and with seed 0, and every function gives false, 0 or "".
 *
 * Values are passed as cine_value, of kind BOOL, NUMBER or TEXT. An int is a NUMBER, and a member
 * of an enumeration is TEXT. On input, only `kind`, `number` and `text` count.
 */
#ifndef CINE_STORY_H
#define CINE_STORY_H

#include "cine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The longest text that a variable or an expression holds, in bytes and without its NUL. A longer
 * one is cut at a whole code point. */
#define CINE_MAX_TEXT 255

/* How many assets may be playing inside the one that the game started. */
#define CINE_MAX_CALL_DEPTH 8

/* ---- The store ------------------------------------------------------------------------------- */

/* The story's state between plays: variables, once marks, the places of picks, and the random
 * generator. A store and the players that use it are for one thread at a time. */
typedef struct cine_store cine_store;

/* The memory that a store needs for a pack, at any alignment. For several packs, add their sizes.
 */
CINE_API size_t cine_store_size(const cine_pack* pack);

/* Makes an empty store in `memory`, which must stay where it is. There is nothing to destroy. */
CINE_API cine_status cine_store_create(void* memory, size_t size, cine_store** store);

/* Adds the pack's variables at their start values, and leaves alone those that are there. The store
 * copies what it needs, so the pack may be unloaded. After CINE_ERROR_MEMORY or
 * CINE_ERROR_CONFLICT, some may have been added. */
CINE_API cine_status cine_store_add(cine_store* store, const cine_pack* pack);

/* Begins a new game: every variable is at its start value, and the generator at `seed`. */
CINE_API cine_status cine_store_reset(cine_store* store, uint64_t seed);

/* The generator's state. As the seed of cine_store_reset, it goes on with the same sequence. */
CINE_API uint64_t cine_store_seed(const cine_store* store);

/* Sets the generator alone. A play that is under way goes on with its own sequence. */
CINE_API cine_status cine_store_set_seed(cine_store* store, uint64_t seed);

/* A text is valid until the variable next changes.
 *
 * A Yarn asset's own variable is named `ASSET$NAME`. Wherever a call takes a name, NAME alone
 * serves too, for the first asset that has such a variable. */
CINE_API cine_status cine_store_get(const cine_store* store, const char* name, cine_value* value);

/* A number stops at the ends of the variable's range. A value of another type, a fraction for an
 * int or a text that is no member is CINE_ERROR_ARGUMENT. A play that is under way does not see the
 * change. The proofs of `cine check` assume that the game sets only the variables that it owns. */
CINE_API cine_status cine_store_set(cine_store* store, const char* name, const cine_value* value);

typedef int32_t cine_type;
enum { CINE_TYPE_BOOL = 0, CINE_TYPE_INT = 1, CINE_TYPE_NUMBER = 2, CINE_TYPE_TEXT = 3 };

typedef int32_t cine_owner;
enum {
  CINE_OWNER_STORY = 0,
  CINE_OWNER_GAME = 1,
  CINE_OWNER_HIDDEN = 2 /* A once mark, a pick or a count of visits. Its name has a `#`. */
};

typedef struct cine_variable_info {
  uint32_t size;
  cine_type type;
  cine_owner owner;
  const char* name;
  double min, max;
  const char* members; /* An enumeration's, each ended by a line feed; else NULL. */
} cine_variable_info;

/* Variables are in the order in which they were added. Past the last, it is CINE_ERROR_NOT_FOUND.
 */
CINE_API cine_status cine_store_variable(const cine_store* store, uint32_t index,
                                         cine_variable_info* info);

/* Writes the state as portable bytes, in the manner of cine_player_save. */
CINE_API cine_status cine_store_save(const cine_store* store, void* buffer, size_t capacity,
                                     size_t* written);

/* Takes a saved state by name, so add every pack first. A variable that the save lacks is at its
 * start value. So is one whose saved value no longer fits its type, range or members.
 *
 * `count` gets the number of saved values that were dropped, for that reason or because the
 * variable is gone. `dropped` gets the first `capacity` of their names, which point into the
 * snapshot. Either may be NULL. On failure the store is unchanged. */
CINE_API cine_status cine_store_restore(cine_store* store, const void* snapshot, size_t size,
                                        const char** dropped, uint32_t capacity, uint32_t* count);

/* ---- Variables and functions in a play ------------------------------------------------------- */

/* Makes each later play take its variables from the store when it starts, and write every change
 * back at once. The store must outlive the player, and gets any of its variables that it lacks.
 * NULL detaches it. To load a game, restore the store and call this before cine_player_restore. */
CINE_API cine_status cine_player_use_store(cine_player* player, cine_store* store);

/* What the play takes a variable or a flag to hold. A text is valid until it next changes. */
CINE_API cine_status cine_player_variable(const cine_player* player, const char* name,
                                          cine_value* value);

/* As cine_player_answer, for a variable of any type. It takes values as cine_store_set does. */
CINE_API cine_status cine_player_answer_value(cine_player* player, cine_token token,
                                              const char* name, const cine_value* value);

/* After CINE_EVENT_FUNCTION, and until the next call of cine_player_next, these give the function's
 * arguments and take its result. At any other time they are CINE_ERROR_STATE. */
CINE_API cine_status cine_player_argument(const cine_player* player, uint32_t index,
                                          cine_value* value);
CINE_API cine_status cine_player_give(cine_player* player, const cine_value* value);

/* That event once more, for a host that has restored a snapshot. */
CINE_API cine_status cine_player_function(const cine_player* player, cine_event* event);

/* ---- Commands -------------------------------------------------------------------------------- */

/* The longest text of a CINE_EVENT_COMMAND, in bytes and without its NUL. */
#define CINE_MAX_COMMAND 1023

/* Copies one word of a command, with a NUL: its name for index 0, and then its arguments. White
 * space parts the words, except between double quotes, which are left out. A word that does not fit
 * is cut at a whole code point. Past the last word, it is CINE_ERROR_NOT_FOUND. */
CINE_API cine_status cine_command_word(const char* command, uint32_t index, char* word,
                                       size_t capacity);

/* ---- Marked-up text -------------------------------------------------------------------------- */

/* One of the texts of the current line or choice: an option's index, or one of these. */
typedef int32_t cine_text_id;
enum {
  CINE_TEXT_MAIN = -1, /* The line, or the prompt. */
  CINE_TEXT_SPEAKER = -2
};

typedef struct cine_text_info {
  uint32_t size;
  const char* text; /* As it is shown. */
  cine_values tags; /* Texts, to be read with cine_asset_value from cine_player_current_asset. */
  uint32_t spans, inserts;
} cine_text_info;

CINE_API cine_status cine_player_text(const cine_player* player, cine_text_id text,
                                      cine_text_info* info);

/* A stretch that is marked as `[name]`...`[/name]`. */
typedef struct cine_span {
  uint32_t size;
  const char* name;
  uint32_t start, length;          /* In characters as they are typed, so a value counts as one. */
  uint32_t start_byte, size_bytes; /* In the text as it is shown. */
  cine_values properties;
} cine_span;

/* Spans are in the order in which they open. */
CINE_API cine_status cine_player_span(const cine_player* player, cine_text_id text, uint32_t index,
                                      cine_span* span);

/* A part of the shown text that is either a value or one of the engine's own tags. A host whose
 * labels read tags should escape the values, as a player may have typed them. */
typedef struct cine_insert {
  uint32_t size;
  bool is_engine_tag;
  uint32_t start_byte, size_bytes;
} cine_insert;

CINE_API cine_status cine_player_insert(const cine_player* player, cine_text_id text,
                                        uint32_t index, cine_insert* insert);

/* ---- Assets that play others ----------------------------------------------------------------- */

/* Between CINE_EVENT_CALL and CINE_EVENT_RETURN, the asset that is being played for another; else
 * the player's own. Frames, and the indexes of members, marks and values, are of this asset. */
CINE_API const cine_asset* cine_player_current_asset(const cine_player* player);

/* The assets that this one plays, directly or through others; NULL past the last. */
CINE_API const cine_asset* cine_asset_callee(const cine_asset* asset, uint32_t index);

typedef struct cine_entry_info {
  uint32_t size;
  const char* name;
  cine_time shortest, longest; /* As in cine_asset_info, for a play from this entry. */
  bool exact;
} cine_entry_info;

CINE_API cine_status cine_asset_describe_entry(const cine_asset* asset, uint32_t index,
                                               cine_entry_info* info);

/* ---- Languages ------------------------------------------------------------------------------- */

/* An asset has a handle for each of its languages. Its bounds, its speakers' names, its needs and
 * its callees are those of that language, and a player that is made of it speaks that language.
 * cine_pack_find gives the first. */

/* A code as the project writes it, such as "pt-BR". NULL for an asset that has no text, or whose
 * game is not translated. */
CINE_API const char* cine_asset_language(const cine_asset* asset);

/* The asset in each of its languages, from the first; NULL past the last. */
CINE_API const cine_asset* cine_asset_translation(const cine_asset* asset, uint32_t index);

/* NULL if the pack does not have the asset in this language. Letter case does not matter, and `_`
 * stands for `-`. */
CINE_API const cine_asset* cine_asset_in_language(const cine_asset* asset, const char* language);

/* Changes the language of a player, and of all that it plays. A typed line or a choice that is
 * showing keeps its words. The language outlasts a reset, and a snapshot leaves it alone.
 *
 * A snapshot can be restored in any language. If its line or choice then has other words, that
 * begins again with its CINE_EVENT_LINE or CINE_EVENT_CHOICE. The events in it that have fired do
 * not fire again. */
CINE_API cine_status cine_player_set_language(cine_player* player, const char* language);

/* ---- Preloading ------------------------------------------------------------------------------ */

typedef int32_t cine_need_kind;
enum {
  CINE_NEED_CLIP = 0,  /* An animation, or a walk's gear. */
  CINE_NEED_SOUND = 1, /* Also the sound of a speaker's blips. */
  CINE_NEED_MUSIC = 2,
  CINE_NEED_RECORDING = 3, /* A line's audio, or a `say`'s voice. */
  CINE_NEED_EFFECT = 4,    /* A visual effect, or a type of particle. */
  CINE_NEED_PORTRAIT = 5,
  CINE_NEED_SCENE = 6 /* Where a cue sheet goes next. */
};

typedef struct cine_need {
  cine_need_kind kind;
  const char* name;
} cine_need;

/* Lists all that the asset, and those that it plays, can ask the game for: each once, by kind and
 * then by name. If the call fails with CINE_ERROR_MEMORY, `count` gets a capacity that is enough;
 * `needs` may be NULL to ask. */
CINE_API cine_status cine_asset_needs(const cine_asset* asset, cine_need* needs, uint32_t capacity,
                                      uint32_t* count);

#ifdef __cplusplus
}
#endif

#endif
