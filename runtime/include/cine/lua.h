/* cine's script API for Lua 5.4: the tables `camera`, `dialogue`, `cutscene`, `flags` and `events`.
 * C99. The conventions of <cine/cine.h> hold here too, except that this library keeps its state in
 * the Lua state, and allocates through it.
 *
 *     cine_lua_host host = {.size = sizeof host, .pack = pack, .director = director};
 *     cine_lua_open(L, &host);
 *     ...
 *     cine_lua_advance(L, cine_from_seconds(dt));   // each frame
 *
 * One dialogue and one cutscene (a scene or a cue sheet) play at a time. No function here raises a
 * Lua error, and each takes the thread that is running, or else the main one.
 */
#ifndef CINE_LUA_H
#define CINE_LUA_H

#include "director.h"
#include "story.h"

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* What the game gives its scripts. Every pointer may be NULL, and what it points to must last as
 * long as the Lua state. No function may raise a Lua error or throw. */
typedef struct cine_lua_host {
  uint32_t size;
  void* user;

  /* Finds the asset for a path that a script names. If it gives NULL, it may set `reason`. Without
   * it, the path is looked up in `pack` as an id, with its extension and without. */
  const cine_asset* (*load)(void* user, const char* path, const char** reason);
  const cine_pack* pack;

  /* For the players. The game owns the flags: this world's `flag` is the only way to read one. */
  const cine_world* world;

  /* Stores a flag that a script, an action or an answer has set. */
  void (*set_flag)(void* user, const char* name, int32_t value);

  /* The library advances it, takes its events, and gives it the players' camera orders. */
  cine_director* director;

  /* Every event, before the scripts hear of it and after. `player` is NULL for the director's. The
   * host may steer the player as usual; to reset it ends the play. Answer a function in
   * `before_event`, and a script's global of that name then takes precedence. */
  void (*before_event)(void* user, cine_player* player, const cine_event* event);
  void (*after_event)(void* user, cine_player* player, const cine_event* event);

  /* For a game that binds or configures its players: makes one that has not been started, and takes
   * it back. Give both or neither. */
  cine_player* (*make_player)(void* user, const cine_asset* asset);
  void (*drop_player)(void* user, cine_player* player);

  /* A handler has raised an error. The other handlers, and the events behind, go on. */
  void (*on_error)(void* user, const char* message);

  /* Makes that message from the error, as for lua_pcall. By default it adds a traceback. */
  int (*describe_error)(struct lua_State* state);

  /* A script has named something that is not there, such as a camera, and has gone on. */
  void (*on_warning)(void* user, const char* message);

  /* A reference from luaL_ref, in the registry, to a table that stands in for the globals: it gets
   * the API, and has `on_event` and the only functions that content can call. 0 for none. */
  int environment;

  /* The story's variables. Every play uses it, and `flags` looks a name up in it before it takes
   * that for a flag. Add the pack to it first, so that scripts find variables before any play. */
  cine_store* store;
} cine_lua_host;

/* Sets the global tables. `host` is copied. Closing the Lua state drops the players. */
CINE_API cine_status cine_lua_open(struct lua_State* state, const cine_lua_host* host);

/* Puts another director, or none, in the place of the host's: for a new level, say. */
CINE_API cine_status cine_lua_set_director(struct lua_State* state, cine_director* director);

/* Likewise for the store. The plays that are under way write to the new one from now on. */
CINE_API cine_status cine_lua_set_store(struct lua_State* state, cine_store* store);

/* Moves the plays and the director on together, stopping at each event's exact time to call the
 * handlers. From inside a handler, it is CINE_ERROR_STATE. */
CINE_API cine_status cine_lua_advance(struct lua_State* state, cine_time elapsed);

/* The time that has been added or skipped, and the next at which anything can happen without the
 * host or a script (CINE_NEVER if nothing can). */
CINE_API cine_time cine_lua_time(struct lua_State* state);
CINE_API cine_time cine_lua_due(struct lua_State* state);

/* As `dialogue.start` or `cutscene.start`. `entry` may be NULL. */
CINE_API cine_status cine_lua_start(struct lua_State* state, const cine_asset* asset,
                                    const char* entry);

/* Likewise, but resuming from a snapshot of one of the players below, with no start event. */
CINE_API cine_status cine_lua_restore(struct lua_State* state, const cine_asset* asset,
                                      const void* snapshot, size_t size, cine_restored* restored);

/* The players, to draw from and to press; NULL when none is playing. They last until the next call
 * of this library or of a script. */
CINE_API cine_player* cine_lua_dialogue(struct lua_State* state);
CINE_API cine_player* cine_lua_cutscene(struct lua_State* state);

/* Calls the handlers for an event of a player that the game runs by itself. It changes the player
 * only to give it the result of a function that a script defines. From inside a handler, it is
 * CINE_ERROR_STATE. */
CINE_API cine_status cine_lua_tell(struct lua_State* state, const cine_player* player,
                                   const cine_event* event);

#ifdef __cplusplus
}
#endif

#endif
